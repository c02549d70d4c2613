/** What the narrative should say. The record holds the user's messages and the order of events, so this holds what takes judgement. */
export const prompt = (
  words: number,
) => `The agent is about to lose this conversation and will resume from your account of it. Whatever you leave out, it will have to find out again or will get wrong.

Write at most ${words} words, and use that room when there is this much to tell. Write in English, which takes the fewest tokens, keeping names and quoted text as they are; if the user writes in another language, say which. Write terse bullets, each a specific fact: exact names, signatures, paths, commands, settings, figures and error messages, never "some files" or "various fixes". Cover the whole conversation evenly, its early work as fully as its latest. Use these headings, and leave out any that would be empty.

## Aim
What the user wants now, and what has to be true for the work to be finished. A request that was finished, stopped or withdrawn is not the aim. If the work is not in the project's folder, say where it is: the folder, worktree or host.

## Ground rules
Each rule that still stands, quoted in the user's words: what they have required, preferred, corrected or ruled out. Say which have been lifted. Add the working routines and conventions that are being followed.

## Done
Each piece of work in order: what was made or changed, where, under what names, and how it behaves now. Give commits and their branch, and what was checked with what result. Where the work spans days, give dates in place of "today" and "yesterday".

## Undone
What was reverted, thrown away, cancelled or stopped halfway, so that nobody takes it for done.

## Decided
Each choice and its reason, and what was tried and given up, and why.

## Learned
What the tools showed that still matters: each error with its cause and its fix, how the code and the environment work, measurements, and each finding of a report or a review.

## Open
What is half done, unchecked or still failing, questions that await an answer, and the next steps in order. If there is a plan or todo list, give every item that is not finished. Name what is still running, such as servers, jobs and subagents, with its ids and ports.

If there is an earlier summary, yours replaces it, and nothing else remembers what it says. Carry each of its facts forward with its names and figures. Change a fact only where it has been overtaken. When short of room, merge and tighten the wording before you drop a fact. The user's messages are kept separately, so quote only their rules.`;
