import type { Random } from "./random.ts";

const words = (text: string) => text.trim().split(/\s+/);

const VERBS = words(`
  get load parse build resolve validate update create format merge fetch render apply find compute normalize
  schedule retry flush encode decode reserve release publish archive reconcile refund sync split rank expire`);

const NOUNS = words(`
  order invoice customer account payment shipment cart price stock session token route queue event batch report
  address discount ledger warehouse parcel carrier label quote tax currency balance receipt webhook cursor page
  filter index schema record tenant policy limit window slot region zone rate total status reason channel template
  digest audit snapshot lease worker job manifest bundle catalog variant supplier return credit coupon plan seat
  trial notice contact profile device locale export upload thumbnail review rating basket deposit payout dispute`);

const SYLLABLES = words(`
  ba bel cor da den fi gal hex jo ka lin lo mar mi nex no or pel qua ri ron sa sil ta tor ul ven vo wex yo zan zi`);

const capitalize = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

export const camelCase = (parts: string[]) => parts.map((part, index) => (index ? capitalize(part) : part)).join("");
export const pascalCase = (parts: string[]) => parts.map(capitalize).join("");

export type Vocabulary = ReturnType<typeof createVocabulary>;

/** Words for names. New ones keep being coined, ever more rarely, as they do in a real code base. */
export function createVocabulary(random: Random) {
  const nouns = [...NOUNS];
  let uses = 0;
  return {
    verb: () => random.common(VERBS),
    noun(): string {
      if (!random.chance(4 / Math.sqrt(++uses + 10_000))) return random.common(nouns);
      const coined = Array.from({ length: random.int(2, 3) }, () => random.pick(SYLLABLES)).join("");
      nouns.push(coined);
      return coined;
    },
  };
}
