---
minor_changes:
  - >-
    The playbook ``export`` publishes the wheelhouse as static indexes, from which pip and uv install into users' own
    environments. It adds a CycloneDX SBOM and in-toto provenance for each entry, and a page with the commands.
  - The manifest of a new build records the commits of its submodules and the names of its patches.
