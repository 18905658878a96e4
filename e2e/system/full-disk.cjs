// Loaded into a board's processes. While the file FULL_DISK exists, the disk behaves as a full one that copies
// on write, as Btrfs, ZFS and APFS do: no file can grow, and none can be overwritten either.
const fs = require("node:fs");

const { writeSync, statfsSync } = fs;
const isFull = () => fs.existsSync(process.env.FULL_DISK);

fs.writeSync = (descriptor, ...rest) => {
  if (descriptor > 2 && isFull())
    throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC", errno: -28 });
  return writeSync(descriptor, ...rest);
};

fs.statfsSync = (place) => ({ ...statfsSync(place), ...(isFull() && { bavail: 0 }) });
