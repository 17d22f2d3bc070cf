// npm start -- [PORT]
import { build, serve } from "./site.mjs";

console.log("Building…");
await build();
const { address } = await serve(Number(process.argv[2] ?? 8000));
console.log(`The playground is at ${address}`);
