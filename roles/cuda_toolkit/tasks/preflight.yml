---
- name: preflight | Require a driver branch that drives the cards
  ansible.builtin.fail:
    msg: >-
      Driver branch {{ cuda_toolkit_driver_branch }} does not drive {{ __cuda_toolkit_cards | join(', ') }}.
      Set cuda_toolkit_driver_branch to {{ __cuda_toolkit_last_proprietary_branch }}.
  when:
    - torchyard_plan.driver and __cuda_toolkit_flavour == 'proprietary'
    - cuda_toolkit_driver_branch | int > __cuda_toolkit_last_proprietary_branch

- name: preflight | Require a system on which the driver's branch can be chosen
  ansible.builtin.fail:
    msg: >-
      This collection does not install NVIDIA's driver on {{ torchyard_plan.os.release }}.
      Install the {{ __cuda_toolkit_flavour }} driver yourself, and run again.
  when:
    - torchyard_plan.driver and torchyard_plan.os.family == 'yum'
    - __cuda_toolkit_distro not in __cuda_toolkit_systems_with_streams

- name: preflight | Protect an installed cuDNN
  when: __cuda_toolkit_from_vendor and __cuda_toolkit_cudnn_wanted
  block:
    - name: preflight | List its packages
      torchyard.gpu.os_packages_info:
        name: "{{ __cuda_toolkit_cudnn.run + __cuda_toolkit_cudnn.build }}"
      register: __cuda_toolkit_old_cudnn

    - name: preflight | Require consent to replace it
      ansible.builtin.fail:
        msg: >-
          cuDNN {{ __cuda_toolkit_other_versions | first }} is installed, and the plan needs {{ torchyard_plan.cudnn }}.
          Add replace_toolkit to torchyard_allow, or name the installed one in torchyard_cudnn_version.
      vars:
        __cuda_toolkit_other_versions: >-
          {{ __cuda_toolkit_old_cudnn.packages | map(attribute='version') | reject('match', __cuda_toolkit_cudnn_prefix | regex_escape) }}
      when: __cuda_toolkit_other_versions | length > 0 and 'replace_toolkit' not in torchyard_plan.site.allow
