/**
 * The zip container, after PKWARE's APPNOTE. It is ours because fflate writes no Zip64, and zip.js holds several
 * kilobytes for each entry, which is most of a gigabyte for a large workspace.
 */
export const signatures = {
  local: 0x04034b50,
  central: 0x02014b50,
  end: 0x06054b50,
  end64: 0x06064b50,
  locator64: 0x07064b50,
} as const;

/** A field that holds its largest value says that the real one is in a Zip64 record. */
export const most16 = 0xffff;
export const most32 = 0xffffffff;

export const methods = { stored: 0, deflated: 8 } as const;
export const flags = { encrypted: 1, utf8: 1 << 11 } as const;
export const extras = { zip64: 0x0001, unicodePath: 0x7075 } as const;
