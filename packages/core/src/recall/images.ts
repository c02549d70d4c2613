import type { ImageContent } from "@earendil-works/pi-ai";
import { resizeImage } from "@earendil-works/pi-coding-agent";
import { type Document, imagesOf } from "./document.ts";

/** Of base64. Three of them stay well under the body limit of a strict gateway. */
const MAX_BYTES = 600_000;
const IMAGE_TOKENS = 1300;

/** How many images may come with an answer of `budget` tokens: from one to three. */
export function maxImages(budget: number): number {
  return Math.max(1, Math.floor(budget / IMAGE_TOKENS));
}

/** An entry's images from `offset` on, each with the place of its `[image]` in `text`. */
export function imagesFrom(document: Document, text: string, offset: number): { image: ImageContent; at: number }[] {
  const images = imagesOf(document);
  const marks = images.length > 0 ? [...text.matchAll(/^\[image\]$/gm)] : [];
  return images.map((image, index) => ({ image, at: marks[index]?.index ?? 0 })).filter(({ at }) => at >= offset);
}

/** Leaves out an image that is too large and cannot be made smaller. */
export async function shrinkImages(images: readonly ImageContent[]): Promise<ImageContent[]> {
  const fitting: ImageContent[] = [];
  for (const image of images) {
    const small =
      image.data.length <= MAX_BYTES
        ? image
        : await resizeImage(Buffer.from(image.data, "base64"), image.mimeType, { maxBytes: MAX_BYTES });
    if (small) fitting.push({ type: "image", data: small.data, mimeType: small.mimeType });
  }
  return fitting;
}
