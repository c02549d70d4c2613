// The lines that `changeset version` writes. Pi shows them to users, so they carry no commit hashes.
import standard from "@changesets/cli/changelog";

const changelog: typeof standard = {
  getReleaseLine: (changeset, ...rest) => standard.getReleaseLine({ ...changeset, commit: undefined }, ...rest),

  // The library is bundled and Pi never shows its changelog, so a change to it alone is told in each extension's.
  async getDependencyReleaseLine(changesets, updated, options) {
    const libraries = new Set(updated.map(({ name }) => name));
    const own = changesets.filter(({ releases }) => releases.every(({ name }) => libraries.has(name)));
    const lines = await Promise.all(own.map(async (change) => changelog.getReleaseLine(change, "patch", options)));
    return lines.join("\n");
  },
};

export default changelog;
