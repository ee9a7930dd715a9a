---
argument_specs:
  main:
    short_description: Bring one entry into the wheelhouse, building it if it is missing
    description:
      - For the roles pytorch_build, torchvision_build and extension_build. Its settings apply to all three.
    options:
      source_build_project:
        description: The name of the plan's project to build. The calling role sets it.
        type: str
      source_build_recipe:
        description: In place of that, C(project) with fields that replace those of the plan's project. The calling role sets it.
        type: dict
      source_build_jobs:
        description: Parallel compile jobs. With 0, as many as fit the builder's cores and memory.
        type: int
        default: 0
      source_build_niceness:
        description: The build's CPU niceness, from 0 to 19.
        type: int
        default: 10
      source_build_desktop:
        description: >-
          Whether somebody works at this host, so that the build takes the lowest priority and leaves 3 GB free.
          V(auto) looks for a graphical session.
        type: raw
        default: auto
      source_build_stall_minutes:
        description: A step that prints nothing for this long is ended. There is no limit on a step that makes progress.
        type: float
        default: 90
      source_build_ccache_size:
        description: The size limit of the compiler cache.
        type: str
        default: 25G
      source_build_shared_cache:
        description: >-
          A directory that all builders can reach, or the C(http://) or C(redis://) address of a server, through which
          they share the compiler cache. Whoever can write there decides what goes into your wheels.
        type: str
        default: ""
      source_build_keep_days:
        description: A build deletes the trees, environments and wheel copies that none has used for this long; at least 1.
        type: float
        default: 30
      source_build_progress_seconds:
        description: Seconds between progress lines.
        type: float
        default: 30
      source_build_trial:
        description: >-
          Whether the tools, the GPU and the servers are tried before a compile. Switch it off only where it stops
          a build that you know to work.
        type: bool
        default: true
