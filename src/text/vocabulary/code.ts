/** Writing, testing, building and sharing code. The notation is explained in lookup.ts. */
export const CODE = `
  test spec testcase suite > jest vitest pytest mocha junit rspec phpunit xunit unittest minitest testng
  mock stub fake spy test-double monkeypatch simulate > msw nock wiremock sinon mockito vcr
  fixture seed factory sample-data test-data demo-data dummy-data > faker | assert assertion expect
  flaky flake intermittent nondeterministic sporadic unreliable | coverage > codecov istanbul nyc
  e2e end-to-end browser-test ui-test > playwright cypress selenium puppeteer | snapshot golden baseline
  skip quarantine xfail | > unit-test integration-test tdd regression smoke testcontainers fuzz

  lint linter static-analysis > eslint ruff flake8 pylint clippy rubocop biome stylelint golangci shellcheck
  format formatter formatting autoformat > prettier gofmt rustfmt isort
  convention style guideline standard style-guide idiom | indent indentation whitespace > tabs spaces
  pre-commit git-hook > husky lefthook | suppress silence ignore > noqa nolint | > semicolon quotes line-length

  name naming rename identifier | casing capitalize uppercase lowercase > camelcase snake-case kebab-case pascalcase
  abbreviation acronym shorthand | prefix suffix | spell spelling typo misspell | > convention

  refactor restructure rewrite cleanup clean-up tidy simplify | dead-code unused unreachable commented-out
  function method procedure routine func | helper utility util | parameter argument arg param kwarg
  class subclass inherit inheritance extend superclass base-class hierarchy | composition mixin
  conditional if-statement branching ternary > guard-clause early-return | nest nested nesting
  variable var const constant | singleton global | dependency-injection di inject | > abstraction boilerplate

  type typing typed typecheck type-check annotation type-hint > typescript mypy pyright tsc
  typescript ts tsx tsconfig | interface protocol trait | struct dataclass record > pydantic
  enum enumeration union | cast coerce coercion | boolean bool true-false predicate | generic
  null nil none undefined nullable optional | > strict

  error exception failure fault err | throw raise propagate rethrow bubble | catch except rescue swallow try-catch
  crash panic segfault abort die fatal core-dump | stack-trace stacktrace traceback backtrace
  > error-handling unwrap errorf

  debug troubleshoot diagnose investigate | debugger breakpoint > gdb lldb pdb devtools
  reproduce repro replicate | bug defect glitch regression | source-map sourcemap | > bisect asan valgrind verbose

  build compile compilation transpile > gradle maven mvn cmake makefile bazel msbuild
  compiler toolchain > gcc clang rustc javac tsc babel swc | linker linking > abi dyld
  bundle bundler > webpack vite rollup esbuild parcel metro turbopack | minify minified uglify obfuscate
  artifact binary executable dist | > tree-shaking code-splitting lazy-load incremental

  generate codegen autogenerate regenerate generator scaffold | protobuf proto > buf protoc grpc
  openapi swagger api-spec | > stubs sqlc template

  dependency dep package library lib crate gem module third-party
  package-manager > npm pnpm yarn bun pip uv poetry conda cargo bundler composer nuget homebrew brew apt
  install reinstall pull-in | upgrade bump update > renovate dependabot | pin pinned freeze
  lockfile lock-file package-lock | vendor vendored third-party upstream fork | downgrade
  virtualenv venv virtual-environment | registry > pypi npm artifactory | > node-modules transitive peer stdlib

  import require include | export re-export barrel | module package namespace | circular cyclic cycle
  monorepo workspace > turborepo nx lerna | layer boundary architecture | monolith microservice | > alias coupling

  license licence copyright copyleft > gpl agpl lgpl mit apache bsd | open-source oss | > legal proprietary attribution

  git version-control vcs | repository repo codebase | commit check-in changeset | branch | main master trunk
  merge land squash rebase | conflict | force-push rewrite-history amend | clone checkout
  revert undo back-out | cherry-pick backport | > submodule stash gitignore gitattributes lfs worktree push history

  pr pull-request merge-request mr | review reviewer code-review | approve approval sign-off lgtm
  owner maintainer codeowners | diff patch | ticket issue story > jira linear | > merge draft github gitlab

  ci pipeline continuous-integration workflow > github-actions jenkins circleci buildkite travis gitlab-ci
  runner build-agent build-machine | green passing | red failing | > matrix artifact gate

  release publish ship cut | version semver versioning > major minor patch | changelog release-notes changeset
  hotfix urgent-fix emergency | breaking incompatible backward-compatible compatibility backwards
  deprecate deprecation sunset retire phase-out | tag | prerelease beta alpha rc | > pypi

  documentation docs document readme manual guide handbook wiki > mkdocs sphinx docusaurus confluence notion
  comment docstring jsdoc javadoc annotate | todo fixme | adr decision-record rfc design-doc | > markdown diagram

  cli command-line terminal console | shell > bash zsh sh powershell posix | script | flag option switch
  stdout stderr print output | exit-code exit-status | > pipe stdin tty subprocess

  python py > django flask fastapi pytest pip uv poetry numpy pandas pydantic sqlalchemy celery pathlib ruff mypy

  javascript js ecmascript node nodejs > npm pnpm yarn typescript esm commonjs eslint deno

  golang go > goroutine gofmt gorm errorf

  rust > cargo crate tokio clippy serde rustc borrow-checker

  java jvm jdk > kotlin scala spring maven gradle junit hibernate

  ruby > rails gem rspec rubocop sidekiq activerecord rbenv

  dotnet csharp > nuget aspnet xunit entity-framework msbuild

  cplusplus cpp native > cmake gcc clang malloc pointer segfault addon ffi

  concurrent concurrency parallel parallelize simultaneous at-once same-time | thread multithreaded goroutine
  race race-condition data-race thread-safe | lock mutex semaphore | deadlock hang freeze stall
  async asynchronous await promise future coroutine > asyncio tokio | blocking synchronous sync
  > event-loop pool atomic contention optimistic main-thread

  file document | folder directory dir | path filename filepath > pathlib | filesystem file-system disk
  temporary temp tmp scratch | symlink symbolic-link | line-ending crlf lf newline eol
  zip archive compress gzip tarball | > glob chmod

  windows win32 > wsl powershell crlf | mac macos osx macbook darwin > homebrew
  linux > ubuntu debian alpine | arm arm64 aarch64 apple-silicon m1 m2 m3 | x86 amd64 x64 intel
  platform os operating-system cross-platform portable

  encoding charset > utf utf8 unicode ascii latin | garbled mojibake | accent diacritic umlaut
  character char letter > emoji | case-insensitive case-sensitive case-folding | regex regexp regular-expression

  serialize deserialize marshal unmarshal encode decode parse | > json yaml xml toml protobuf avro msgpack pickle

  validate validation validator > zod pydantic joi yup | schema shape | invalid malformed | > input sanitize

  php > laravel symfony composer wordpress phpunit

  elixir erlang > phoenix ecto beam genserver

  editor ide > vscode intellij vim neovim emacs | extension plugin addon | language-server lsp | > autocomplete

  ticket issue-tracker backlog > jira linear | sprint iteration | estimate story-point | roadmap milestone
  standup meeting | deadline due-date | priority urgent triage`;
