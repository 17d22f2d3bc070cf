// npm run build -- [VERSION]
import { build } from "./site.mjs";

await build(process.argv[2]);
