"""Runs programs under WebAssembly: in the sandbox of `--driver wasm`, and in the page for students.

`python.js`, `folder.js` and `machine.js` serve both. Deno runs `sandbox.js` around them, and `preparing.js`
to make what they start from.
"""
