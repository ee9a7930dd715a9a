---
argument_specs:
  main:
    short_description: Compile PyTorch for the host's GPUs into the wheelhouse
    description:
      - Takes versions, source and build variables from the C(torchyard_*) settings, and jobs, time limit and cache
        size from the C(source_build_*) settings.
    options: {}
