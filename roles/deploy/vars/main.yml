---
__deploy_prefix: "{{ __torchyard_host.prefix.path }}"
__deploy_work_dir: "{{ __torchyard_host.work_dir.path }}"
__deploy_settings: "{{ __torchyard_settings.settings }}"
# The plan's, where there is one: a builder without a GPU is planned for build_only whatever its settings say.
__deploy_mode: "{{ torchyard_plan.verify | default(__deploy_settings.verify) }}"
__deploy_develops: "{{ __deploy_release.method == 'develop' }}"
__deploy_path: "{{ __deploy_prefix }}/{{ 'develop' if __deploy_develops else 'releases/' ~ __deploy_release.id }}"
__deploy_site_packages: lib/python{{ __deploy_release.python }}/site-packages
__deploy_switches: "{{ torchyard_plan is undefined or __deploy_settings.switch or deploy_matches }}"
__deploy_entrance: "{{ __deploy_prefix ~ '/current' if __deploy_switches and not __deploy_develops else __deploy_path }}"
__deploy_record:
  format: 1
  gpus: "{{ __torchyard_host.gpu.devices | selectattr('used') | map(attribute='arch') | map('string') | sort }}"

# verify, rollback and remove have no plan, so that no setting can refuse them.
__deploy_become: >-
  {{ torchyard_plan.site.become if torchyard_plan is defined
     else __torchyard_host.login.uid != 0
          and (__torchyard_settings.settings.system_packages or not __torchyard_host.prefix.writable
               or (__torchyard_host.work_dir.used and not __torchyard_host.work_dir.writable)
               or __torchyard_host.owner.name != __torchyard_host.login.name) }}

# A distribution's toolkit lies on the default paths already, and a prebuilt wheel must load the libraries that it brings.
__deploy_toolkit: "{{ torchyard_plan.toolkit.path if torchyard_plan.toolkit and torchyard_plan.toolkit.path not in ['', '/usr'] else none }}"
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
  libraries: >-
    {{ [__deploy_toolkit] | product(__deploy_layout.libraries) | map('path_join')
       if __deploy_toolkit and torchyard_plan.method != 'prebuilt' else [] }}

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
  stock: "{{ torchyard_plan.stock }}"
  toolkit: "{{ torchyard_plan.toolkit.path or none if torchyard_plan.toolkit and torchyard_plan.method != 'prebuilt' else none }}"
  checkout: "{{ torchyard_plan.sources.torch.path if torchyard_plan.method == 'develop' else none }}"
  entries: "{{ __deploy_stock.entries }}"
  versions: "{{ __deploy_stock.versions }}"
  wheels: "{{ __deploy_stock.wheels }}"
  gpu_libraries: "{{ __deploy_stock.gpu_libraries }}"
  environment: "{{ __deploy_environment }}"

__deploy_torch_home: "{{ __deploy_release.checkout or __deploy_path ~ '/' ~ __deploy_site_packages }}"
__deploy_variables: >-
  {{ ({'Torch_DIR': __deploy_torch_home ~ '/torch/share/cmake/Torch'} if 'torch' in __deploy_release.versions else {})
     | combine(__deploy_release.environment.set) }}
__deploy_texts: >-
  {{ {'bin/activate': lookup('ansible.builtin.template', 'activate.j2'),
      'bin/torchyard-venv': lookup('ansible.builtin.template', 'torchyard-venv.j2'),
      'conda-meta/frozen': '',
      'conda-meta/history': '',
      'constraints.txt': lookup('ansible.builtin.template', 'constraints.txt.j2'),
      'etc/conda/activate.d/torchyard.sh': lookup('ansible.builtin.template', 'conda_activate.sh.j2'),
      'etc/conda/deactivate.d/torchyard.sh': lookup('ansible.builtin.template', 'conda_deactivate.sh.j2'),
      'modulefile': lookup('ansible.builtin.template', 'modulefile.j2'),
      'pip.conf': lookup('ansible.builtin.template', 'pip.conf.j2'),
      __deploy_site_packages ~ '/torchyard_release.pth': lookup('ansible.builtin.template', 'torchyard_release.pth.j2'),
      __deploy_site_packages ~ '/torchyard_release.py': lookup('ansible.builtin.file', 'torchyard_release.py', rstrip=false)} }}
# What `activate` changes, and `deactivate` puts back. conda sees to PATH itself.
__deploy_changed_variables: "{{ (__deploy_variables | list + __deploy_release.environment.default | list + ['LD_LIBRARY_PATH']) | unique }}"

__deploy_scripts:
  verify.py: "{{ lookup('ansible.builtin.file', 'verify.py') }}"
  checking.py: "{{ lookup('ansible.builtin.file', 'checking.py') }}"
  deep_checks.py: "{{ lookup('ansible.builtin.file', 'deep_checks.py') }}"
__deploy_request:
  checks: "{{ __deploy_settings.all_checks }}"
  test_files: "{{ __deploy_settings.test_files }}"
  test_failures_allowed: "{{ deploy_test_failures_allowed | int }}"
  mnist: "{{ __deploy_settings.mnist }}"

__deploy_consents: {replace_toolkit: toolkit, driver: driver}
__deploy_system_directories:
  apt: [/etc/apt]
  yum: [/etc/yum.repos.d, /etc/pki/rpm-gpg]
