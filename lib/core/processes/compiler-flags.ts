/** V8's defaults suit a little code that runs very often. A board has much code, and most of it runs now and then. */
export const COMPILER_FLAGS = [
  // Such code would stay in the interpreter, where it does not even note the types that it meets.
  "--always-sparkplug",
  "--no-lazy-feedback-allocation",
  // A burst of requests would have hundreds of functions optimised, on the cores that the requests need.
  // Later versions of Node refuse this flag.
  ...(process.version.startsWith("v20.") ? ["--interrupt-budget=600000"] : []),
  // PGlite and Prisma's query compiler are WebAssembly, much of which would be recompiled at once. That takes
  // longer than a start itself, and memory that is never given back.
  "--wasm-tiering-budget=300000000",
];

/**
 * For a worker. The first streams would have undici's HTTP parser, which is WebAssembly, compiled again. That takes
 * a fifth of a second, just when runs are starting, and the parser is a small part of what a piece costs.
 */
export const WORKER_FLAGS = ["--no-wasm-dynamic-tiering", "--no-wasm-tier-up"];
