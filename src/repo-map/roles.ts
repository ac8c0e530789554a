const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|specs?|e2e|testdata|testscripts|(?:__)?(?:fixtures|mocks)(?:__)?)\//i;
const TEST_FILE = /(?:^|\/)(?:test_[^/]*|conftest|tests?)\.\w+$|(?:[._-](?:test|spec)|[a-z]Tests?)\.\w+$/;

function isTest(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_FILE.test(path);
}

/** How likely a file is to be where work starts, from its kind alone. Tests repeat the words of what they test. */
export function weightOf(path: string, isParsed: boolean): number {
  return (isTest(path) ? 0.6 : 1) * (isParsed ? 1 : 1.5);
}
