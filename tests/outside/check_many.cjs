// Preloaded into the outside checker, which takes a second to start, to let one process run many
// checks. Each line of input is a JSON list of arguments, and each line of output is its outcome.
const { createInterface } = require('node:readline');
const { format } = require('node:util');

async function serve(main) {
  let said = '';
  console.log =
    console.warn =
    console.error =
      (...words) => {
        said += `${format(...words)}\n`;
      };
  await import(main);
  let count = 0;
  for await (const line of createInterface({ input: process.stdin })) {
    process.argv.splice(2, Infinity, ...JSON.parse(line));
    process.exitCode = 3;
    said = '';
    await import(`${main}?${++count}`);
    process.stdout.write(`${JSON.stringify({ status: process.exitCode, said })}\n`);
  }
}

// On its first run, the checker also starts npm.
if (process.argv[1]?.endsWith('main.mjs')) serve(process.argv[1]);
