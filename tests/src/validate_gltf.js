// Prints every error and warning that Khronos's validator has for a file.
const fs = require("fs");
const path = require("path");
const validator = require("gltf-validator");

const file = process.argv[2];
const read = (name) => new Uint8Array(fs.readFileSync(name));
const beside = async (uri) => read(path.join(path.dirname(file), decodeURIComponent(uri)));

validator.validateBytes(read(file), { maxIssues: 0, externalResourceFunction: beside }).then((report) => {
  for (const issue of report.issues.messages.filter((it) => it.severity <= 1)) {
    console.log(issue.code, issue.pointer, issue.message);
  }
});
