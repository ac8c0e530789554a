declare module "node-gyp-build" {
  /** Loads the binary that a package has for this platform. */
  export default function loadBinary(packageFolder: string): unknown;
}
