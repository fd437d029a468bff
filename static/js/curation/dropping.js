/** Every file of a drop, with those in its folders. */
export async function droppedFiles(dataTransfer) {
  const items = [...dataTransfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesOf(entry) : item.getAsFile();
  });
  return (await Promise.all(found)).flat(Infinity);
}

async function filesOf(entry) {
  if (entry.isFile) return new Promise((resolve, reject) => entry.file(resolve, reject));
  const reader = entry.createReader();
  const children = [];
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
    children.push(...batch);
  }
  return Promise.all(children.map(filesOf));
}
