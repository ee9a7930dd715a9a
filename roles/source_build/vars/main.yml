---
__source_build_site: "{{ torchyard_plan.site }}"
__source_build_project: "{{ source_build_recipe.project }}"
__source_build_toolkit: "{{ torchyard_plan.toolkit.path if torchyard_plan.toolkit else none }}"
__source_build_compiles: "{{ 'command' in source_build_recipe }}"
__source_build_develops: "{{ torchyard_plan.method == 'develop' }}"
__source_build_offline: "{{ __source_build_site.fetch == 'controller' }}"

# The account that compiles when the releases' owner is root.
__source_build_account: torchyard
__source_build_directories: [ccache, envs, jobs, pip-cache, supplies, trees, wheels]
# Its presence says that those directories are the collection's, to use and to remove.
__source_build_marker: .torchyard-builder

__source_build_backends:
  cpu:
    compiler: null
    path: []
    env: {}
  rocm:
    compiler: "{{ __source_build_toolkit }}/bin/hipcc"
    path:
      - "{{ __source_build_toolkit }}/bin"
      - "{{ __source_build_toolkit }}/hip/bin"
    env:
      ROCM_PATH: "{{ __source_build_toolkit }}"
      ROCM_HOME: "{{ __source_build_toolkit }}"
      ROCM_SOURCE_DIR: "{{ __source_build_toolkit }}" # or the profiler is built against /opt/rocm
      PYTORCH_ROCM_ARCH: "{{ torchyard_plan.build_archs | join(torchyard_plan.build.arch_separator) }}"
  cuda:
    compiler: "{{ __source_build_toolkit }}/bin/nvcc"
    path:
      - "{{ __source_build_toolkit }}/bin"
    env:
      CUDA_HOME: "{{ __source_build_toolkit }}"
      CUDAHOSTCXX: "{{ __source_build_compiler.cxx }}"
      TORCH_CUDA_ARCH_LIST: "{{ torchyard_plan.build_archs | join(torchyard_plan.build.arch_separator) }}"
__source_build_backend: "{{ __source_build_backends[torchyard_plan.backend] }}"

__source_build_output: "{{ __source_build_site.work_dir }}/wheels"
__source_build_supplies: "{{ __source_build_site.work_dir }}/supplies/{{ __source_build_claim.key }}"
# It shows in compile commands, so a name that stays the same keeps ccache's entries valid.
__source_build_environment: >-
  {{ __source_build_site.work_dir }}/envs/{{ torchyard_plan.python_source }}-{{ torchyard_plan.python }}-{{
     'torch' ~ torchyard_plan.torch.split('.')[:2] | join('.') if torchyard_plan.builds else 'collect' }}
__source_build_job:
  key: "{{ __source_build_claim.key }}"
  work_dir: "{{ __source_build_site.work_dir }}"
  user: "{{ __source_build_site.build_user }}"
  python:
    interpreter: "{{ torchyard_plan.interpreter }}"
    version: "{{ torchyard_plan.python }}"
    inherit: "{{ torchyard_plan.method == 'installed' }}"
    path: "{{ __source_build_site.prefix ~ '/develop' if __source_build_develops else __source_build_environment }}"
    keep: "{{ __source_build_develops }}"
    requirements: "{{ torchyard_plan.build.requirements if torchyard_plan.builds else [] }}"
    constraints: "{{ torchyard_plan.build.constraints }}"
  wheels: "{{ __source_build_claim.wheels }}"
  compilation: "{{ __source_build_compilation if __source_build_compiles else none }}"
  collection: "{{ none if __source_build_compiles else __source_build_collection }}"
  supplies: "{{ __source_build_supplies }}"
  offline: "{{ __source_build_offline }}"
  mirrors: "{{ __source_build_site.mirrors }}"
  download_env: "{{ __source_build_site.download_env }}"
  stall_minutes: "{{ source_build_stall_minutes | float }}"
  keep_days: "{{ [source_build_keep_days | float, 1] | max }}"
  niceness: "{{ source_build_niceness | int }}"
  desktop: "{{ none if source_build_desktop == 'auto' else source_build_desktop | bool }}"

__source_build_collection:
  official: "{{ torchyard_plan.packages.official }}"
  index: "{{ torchyard_plan.packages.index and torchyard_plan.packages.index | torchyard.gpu.mirrored(__source_build_site.mirrors) }}"
  files: "{{ torchyard_plan.packages.files | map(attribute='name') }}"
  extra: "{{ torchyard_plan.packages.extra }}"

__source_build_version: "{{ torchyard_plan[__source_build_project] }}+{{ torchyard_plan.build.label }}"
__source_build_source: "{{ torchyard_plan.sources[__source_build_project] }}"
__source_build_compilation:
  source:
    repo: "{{ __source_build_source.repo }}"
    commit: "{{ __source_build_resolved.commit }}"
    path: "{{ __source_build_source.path or (__source_build_supplies ~ '/source.tar.gz' if __source_build_offline else none) }}"
    in_place: "{{ __source_build_develops and __source_build_project == 'torch' }}"
    patches: "{{ __source_build_resolved.patches }}"
    tree: "{{ torchyard_plan.backend }}/{{ __source_build_project }}"
  install: "{{ __source_build_develops }}"
  tests: "{{ source_build_recipe.tests }}"
  prepare: "{{ source_build_recipe.prepare }}"
  command: "{{ source_build_recipe.command }}"
  uses_cmake: "{{ source_build_recipe.uses_cmake }}"
  uses_hipcc: "{{ source_build_recipe.uses_hipcc }}"
  shortcuts: "{{ source_build_recipe.shortcuts }}"
  # Later layers win, so the user's own variables come last.
  env: >-
    {{ {'CC': __source_build_compiler.cc, 'CXX': __source_build_compiler.cxx}
       | combine(__source_build_backend.env,
                 rocm_packages_build_env | default({}),
                 source_build_recipe.env,
                 {source_build_recipe.version_variable: __source_build_version},
                 torchyard_plan.build.env) }}
  path: "{{ toolchain_path | default([]) + __source_build_backend.path }}"
  jobs: "{{ source_build_jobs | int }}"
  memory_per_job_mb: "{{ torchyard_plan.build.memory_per_job_mb }}"
  ccache_size: "{{ source_build_ccache_size | string }}"
  toolkit_path: "{{ __source_build_toolkit }}"
  expect:
    version: "{{ __source_build_version }}"
    backend: "{{ torchyard_plan.backend }}"
    archs: "{{ torchyard_plan.archs }}"
    gpu_libraries: "{{ torchyard_plan.build.gpu_libraries.get(__source_build_project, '') }}"
    switches: "{{ source_build_recipe.switches }}"
