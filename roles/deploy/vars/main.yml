---
__deploy_prefix: "{{ __torchyard_host.prefix.path }}"
__deploy_path: "{{ __deploy_prefix }}/releases/{{ __deploy_release.id }}"
__deploy_site_packages: "{{ __deploy_path }}/lib/python{{ __deploy_release.python }}/site-packages"

# verify, rollback and remove have no plan, so that no setting can refuse them.
__deploy_become: >-
  {{ torchyard_plan.site.become if torchyard_plan is defined
     else __torchyard_host.login.uid != 0
          and (__torchyard_settings.settings.system_packages or not __torchyard_host.prefix.writable
               or (__torchyard_host.work_dir.used and not __torchyard_host.work_dir.writable)
               or __torchyard_host.owner.name != __torchyard_host.login.name) }}

# A distribution's toolkit lies on the default paths already.
__deploy_toolkit: "{{ torchyard_plan.toolkit.path if torchyard_plan.toolkit and torchyard_plan.toolkit.path != '/usr' else none }}"
__deploy_toolkit_layouts:
  rocm: {home: ROCM_PATH, programs: [bin, hip/bin, llvm/bin], libraries: [lib, lib64]}
  cuda: {home: CUDA_HOME, programs: [bin], libraries: [lib64]}
__deploy_layout: "{{ __deploy_toolkit_layouts[torchyard_plan.backend] }}"

__deploy_environment:
  set: >-
    {{ ({__deploy_layout.home: __deploy_toolkit} if __deploy_toolkit else {})
       | combine({'HSA_OVERRIDE_GFX_VERSION': torchyard_plan.hsa_override} if torchyard_plan.hsa_override else {},
                 dict(deploy_env.keys() | zip(deploy_env.values() | map('string')))) }}
  # A scheduler's choice of devices must win.
  default: "{{ {'ROCR_VISIBLE_DEVICES': torchyard_plan.visible_devices | join(',')} if torchyard_plan.visible_devices else {} }}"
  programs: "{{ [__deploy_toolkit] | product(__deploy_layout.programs) | map('path_join') if __deploy_toolkit else [] }}"
  libraries: "{{ [__deploy_toolkit] | product(__deploy_layout.libraries) | map('path_join') if __deploy_toolkit else [] }}"

# All that tells two releases apart; the id is its digest.
__deploy_description:
  format: 1
  key: "{{ torchyard_plan.key }}"
  owner: "{{ torchyard_plan.site.user }}"
  method: "{{ torchyard_plan.method }}"
  backend: "{{ torchyard_plan.backend }}"
  archs: "{{ torchyard_plan.archs }}"
  hsa_override: "{{ torchyard_plan.hsa_override }}"
  torch: "{{ torchyard_plan.torch }}"
  vision: "{{ torchyard_plan.vision }}"
  rocm: "{{ torchyard_plan.rocm }}"
  cuda: "{{ torchyard_plan.cuda }}"
  python: "{{ torchyard_plan.python }}"
  interpreter: "{{ torchyard_plan.interpreter }}"
  entries: "{{ __deploy_stock.entries }}"
  versions: "{{ __deploy_stock.versions }}"
  wheels: "{{ __deploy_stock.compiled_wheels }}"
  gpu_libraries: "{{ __deploy_stock.gpu_libraries }}"
  environment: "{{ __deploy_environment }}"

__deploy_variables: >-
  {{ ({'Torch_DIR': __deploy_site_packages ~ '/torch/share/cmake/Torch'} if 'torch' in __deploy_release.versions else {})
     | combine(__deploy_release.environment.set) }}
__deploy_files:
  activate.j2: "{{ __deploy_path }}/bin/activate"
  constraints.txt.j2: "{{ __deploy_path }}/constraints.txt"
  pip.conf.j2: "{{ __deploy_path }}/pip.conf"
  torchyard_release.pth.j2: "{{ __deploy_site_packages }}/torchyard_release.pth"
