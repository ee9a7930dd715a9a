---
__cuda_toolkit_from_vendor: "{{ torchyard_plan.toolkit.source == 'vendor' and torchyard_plan.site.system_packages }}"
__cuda_toolkit_distro: >-
  {{ 'rhel' ~ torchyard_plan.os.major if torchyard_plan.os.family == 'yum' else torchyard_plan.os.release | regex_replace('[-.]', '') }}
__cuda_toolkit_repository: "{{ cuda_toolkit_url }}/{{ __cuda_toolkit_distro }}/{{ {'aarch64': 'sbsa'}.get(torchyard_plan.machine, torchyard_plan.machine) }}"
__cuda_toolkit_key: "{{ __cuda_toolkit_keys[__cuda_toolkit_distro] | default(__cuda_toolkit_keys[torchyard_plan.os.family]) }}"
__cuda_toolkit_keys:
  apt: {file: 3bf863cc.pub, fingerprint: EB693B3035CD5710E231E123A4B469963BF863CC}
  yum: {file: D42D0685.pub, fingerprint: 610C7B14E068A878070DA4E99CD0A493D42D0685}
  debian13: {file: 8793F200.pub, fingerprint: 02182E60104FCDC26EAE1B8597A5D4CB8793F200}
  rhel10: {file: CDF6BA43.pub, fingerprint: 327FC5D76A76DC2099AEF71F7ABC4241CDF6BA43}
  ubuntu2604: {file: 60DF8A40.pub, fingerprint: 14BAFBC7562AD710CA04E69905FBB6DA60DF8A40}

__cuda_toolkit_release: "{{ torchyard_plan.cuda.split('.')[:2] | join('-') }}"
__cuda_toolkit_major: "{{ torchyard_plan.cuda.split('.')[0] }}"
__cuda_toolkit_pin: "{{ '=' ~ cuda_toolkit_version if cuda_toolkit_version else '' }}"
__cuda_toolkit_packages:
  build: ["cuda-toolkit-{{ __cuda_toolkit_release }}{{ __cuda_toolkit_pin }}"]
  run:
    - cuda-libraries-{{ __cuda_toolkit_release }}{{ __cuda_toolkit_pin }}
    - cuda-cupti-{{ __cuda_toolkit_release }}
    - cuda-nvtx-{{ __cuda_toolkit_release }}
__cuda_toolkit_alternative: /etc/alternatives/cuda

__cuda_toolkit_dev: "{{ {'apt': 'dev', 'yum': 'devel'}[torchyard_plan.os.family] }}"
__cuda_toolkit_cudnn_wanted: "{{ torchyard_plan.cudnn is not none }}"
# Newest first. cuDNN 8 names the CUDA it serves in its version, 9 in its name.
__cuda_toolkit_cudnn_eras:
  - since: "9.10"
    run: ["libcudnn9-cuda-{{ __cuda_toolkit_major }}"]
    build: ["libcudnn9-{{ __cuda_toolkit_dev }}-cuda-{{ __cuda_toolkit_major }}", "libcudnn9-headers-cuda-{{ __cuda_toolkit_major }}"]
    suffix: "*"
  - since: "9"
    run: ["libcudnn9-cuda-{{ __cuda_toolkit_major }}"]
    build: ["libcudnn9-{{ __cuda_toolkit_dev }}-cuda-{{ __cuda_toolkit_major }}"]
    suffix: "*"
  - since: "8"
    run: [libcudnn8]
    build: ["libcudnn8-{{ __cuda_toolkit_dev }}"]
    suffix: "*cuda{{ __cuda_toolkit_major }}*"
__cuda_toolkit_cudnn: "{{ __cuda_toolkit_cudnn_eras | selectattr('since', 'version', torchyard_plan.cudnn, '<=') | first }}"
__cuda_toolkit_cudnn_prefix: "{{ torchyard_plan.cudnn }}{{ '-' if torchyard_plan.cudnn.count('.') == 3 else '.' }}"
# Headers that are already there must move with the library.
__cuda_toolkit_cudnn_names: >-
  {{ __cuda_toolkit_cudnn.run + (__cuda_toolkit_cudnn.build if torchyard_plan.needs_headers
     else __cuda_toolkit_cudnn.build | select('in', __cuda_toolkit_old_cudnn.packages | map(attribute='name'))) }}
__cuda_toolkit_cudnn_packages: >-
  {{ __cuda_toolkit_cudnn_names | product(['=' ~ __cuda_toolkit_cudnn_prefix ~ __cuda_toolkit_cudnn.suffix]) | map('join') }}

# The open modules drive Turing (7.5) and newer. Older cards need the proprietary ones, whose last branch is 580.
__cuda_toolkit_last_proprietary_branch: 580
__cuda_toolkit_cards: >-
  {{ __torchyard_host.gpu.devices | selectattr('vendor', 'eq', 'nvidia') | map(attribute='arch') | select | unique or torchyard_plan.archs }}
__cuda_toolkit_flavour: "{{ 'proprietary' if __cuda_toolkit_cards | select('version', '7.5', '<') | length > 0 else 'open' }}"
__cuda_toolkit_driver: "{{ __cuda_toolkit_drivers[torchyard_plan.os.family] }}"
__cuda_toolkit_drivers:
  apt:
    first: ["linux-headers-{{ __torchyard_host.kernel }}", "nvidia-driver-pinning-{{ cuda_toolkit_driver_branch }}"]
    proprietary: {packages: ["cuda-drivers-{{ cuda_toolkit_driver_branch }}"]}
    open: {packages: [nvidia-open]}
  yum:
    first: ["kernel-devel={{ __torchyard_host.kernel | regex_replace('[.]' ~ torchyard_plan.machine ~ '$', '') }}"]
    proprietary: {packages: [cuda-drivers], stream: "{{ cuda_toolkit_driver_branch }}-dkms"}
    open: {packages: [nvidia-open], stream: "{{ cuda_toolkit_driver_branch }}-open"}
__cuda_toolkit_systems_with_streams: [rhel8, rhel9]
__cuda_toolkit_driver_is_new: "{{ __cuda_toolkit_driver_installed is changed }}"
