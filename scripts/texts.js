// Prints the files in some folders of the site as one JSON object, by path. Usage: texts.js SITE FOLDER...

import { readFileSync, readdirSync, statSync } from "node:fs";

const [site, ...folders] = process.argv.slice(2);
const paths = folders.flatMap((folder) => readdirSync(`${site}/${folder}`, { recursive: true }).map((name) => `${folder}/${name}`));
const files = paths.filter((path) => statSync(`${site}/${path}`).isFile()).sort();
console.log(JSON.stringify(Object.fromEntries(files.map((path) => [path, readFileSync(`${site}/${path}`, "utf8")]))));
