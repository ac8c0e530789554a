"""Prints Aider's repo map for each query on standard input, as one JSON object per line.

Usage: aider_map.py ROOT BUDGET

It hands RepoMap the hints that Aider's chat loop would take from the query. It counts tokens with tiktoken
directly, which spares Aider the seconds that its model layer takes to import.
"""

import importlib.util
import json
import os
import re
import subprocess
import sys
from pathlib import Path

litellm = Path(importlib.util.find_spec("litellm").origin).parent
os.environ["TIKTOKEN_CACHE_DIR"] = str(litellm / "litellm_core_utils" / "tokenizers")

import tiktoken
from aider.repomap import RepoMap


class Model:
    encoding = tiktoken.get_encoding("cl100k_base")

    def token_count(self, text):
        return len(self.encoding.encode(text, disallowed_special=()))


class Silent:
    def read_text(self, path):
        try:
            return Path(path).read_text(encoding="utf-8")
        except (OSError, UnicodeError):
            return None

    def tool_output(self, *_):
        pass

    tool_warning = tool_error = tool_output


root, budget = sys.argv[1], int(sys.argv[2])
paths = subprocess.check_output(["git", "ls-files", "-z"], cwd=root, text=True).split("\0")[:-1]
known = set(paths)
model = Model()
repo_map = RepoMap(map_tokens=budget, root=root, main_model=model, io=Silent())
results, sys.stdout = sys.stdout, sys.stderr

for query in sys.stdin.read().splitlines():
    words = set(re.split(r"\W+", query))
    stems = {word.lower() for word in words if len(word) >= 5}
    named = {path for path in paths if Path(path).stem.lower() in stems}
    text = repo_map.get_repo_map([], [os.path.join(root, path) for path in paths], named, words) or ""
    shown = [line.removesuffix(":") for line in text.splitlines() if line.removesuffix(":") in known]
    print(json.dumps({"files": shown, "tokens": model.token_count(text)}), file=results, flush=True)
