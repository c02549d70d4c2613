/** Pi takes this off the room that is left before it sets a reply's length. */
export const PI_MARGIN = 4096;
