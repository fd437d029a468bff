const paths = new WeakMap();

/** Where a file lay in the folder that was dropped or chosen. */
export const pathOf = (file) => paths.get(file) ?? (file.webkitRelativePath || file.name);

/** The whole page takes a drop: a near miss would otherwise open the file and end the uploads. */
export function takeDrops(zone, choose) {
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("over"));
  document.addEventListener("drop", async (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    choose(await droppedFiles(event.dataTransfer));
  });
}

/** Every file of a drop, with those in its folders. */
async function droppedFiles(dataTransfer) {
  const items = [...dataTransfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesOf(entry) : item.getAsFile();
  });
  return (await Promise.all(found)).flat(Infinity);
}

async function filesOf(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    paths.set(file, entry.fullPath.slice(1));
    return file;
  }
  const reader = entry.createReader();
  const children = [];
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
    children.push(...batch);
  }
  return Promise.all(children.map(filesOf));
}
