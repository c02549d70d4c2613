import { setTimeout as pause } from "node:timers/promises";
import type { ImageContent } from "@earendil-works/pi-ai";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { lazy } from "../host/index.ts";
import { readAncestors } from "./ancestors.ts";
import { AMPLE, answerText, roomIn } from "./answer.ts";
import { type Document, ownDocuments, textOf } from "./document.ts";
import { imagesFrom, maxImages, shrinkImages } from "./images.ts";
import { findEntry, type Lookup, lookUp, sessionOf } from "./look-up.ts";
import { type Recalled, type RecallOptions, type RecallRequest, toRequest } from "./request.ts";

const WIDER = {
  model: 'With scope "project", earlier sessions are searched too.',
  user: "/recall --project searches earlier sessions too.",
};

export async function recall(
  branch: SessionEntry[],
  typed: RecallRequest,
  contextWindow?: number,
  options?: RecallOptions,
) {
  const request = toRequest(typed);
  const room = options?.reader === "list" ? AMPLE : roomIn(contextWindow);
  const { documents: inherited, notes } = await readAncestors(branch, options);
  // Loading this code, reading a long branch, making its texts and searching them: together the terminal would feel it.
  await pause();
  const own: Lookup = { documents: inherited.concat(ownDocuments(branch)), request, room, notes };
  await pause();
  if (request.query) own.documents.forEach(textOf);
  await pause();
  const { documents, recalled } = await answer(own, options);

  const forModel = (options?.reader ?? "model") === "model";
  const wanted = forModel ? imagesShown(documents, recalled).slice(0, maxImages(room.tokens)) : [];
  const images = await shrinkImages(wanted);
  if (images.length < wanted.length) recalled.summary += " An image was too large to return.";
  return { ...recalled, text: answerText(recalled), images };
}

async function answer(own: Lookup, options?: RecallOptions): Promise<{ documents: Document[]; recalled: Recalled }> {
  const { documents, request } = own;
  const { id = "", scope } = request;
  const isOwn = id !== "" && findEntry(documents, id) >= 0;
  if (isOwn || (!scope && !sessionOf(id))) {
    const wider = options?.project ? WIDER[options.reader === "model" ? "model" : "user"] : undefined;
    return { documents, recalled: lookUp({ ...own, wider }) };
  }
  if (!options) throw new Error("Earlier sessions cannot be searched from here.");
  if (!options.project) {
    throw new Error("Earlier sessions are not searched: recall.project is off, or compact-kit.json cannot be read.");
  }
  return (await lazy(() => import("./project/look-up.ts"))).lookUpEarlier(own, options);
}

/**
 * The images whose place is in a page, or in the best hit unless the model can still see them. Another session's cannot
 * be masked, so they come only when their entry is asked for.
 */
function imagesShown(documents: Document[], { excerpts: [first], listed }: Recalled): ImageContent[] {
  if (listed || !first?.imageCount || ((first.inContext || first.session) && first.match !== undefined)) return [];
  const document = documents[findEntry(documents, first.id)];
  const placed = document ? imagesFrom(document, textOf(document), first.offset) : [];
  return placed.filter(({ at }) => at < first.offset + first.text.length).map(({ image }) => image);
}
