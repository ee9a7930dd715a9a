---
- name: preflight | Look at the installed ROCm
  torchyard.gpu.rocm_install_info:
    manager: "{{ torchyard_plan.os.family }}"
    paths: "{{ [__rocm_packages_prefix] | select }}"
    meta_packages: "{{ __rocm_packages_layout.meta_packages }}"
    unversioned_meta_packages: "{{ __rocm_packages_unversioned_meta_packages }}"
  register: __rocm_packages_before
  tags: rocm_packages_install

- name: preflight | Refuse what needs consent or cannot work
  ansible.builtin.fail:
    msg: "{{ __rocm_packages_refusals | selectattr('applies') | map(attribute='reason') | join(' ') }}"
  when:
    - __rocm_packages_may_install and rocm_packages_state == 'present'
    - __rocm_packages_refusals | selectattr('applies') | length > 0
  tags: rocm_packages_install
  vars:
    __rocm_packages_refusals:
      - applies: "{{ torchyard_plan.toolkit.replaces | length > 0 and not __rocm_packages_may_replace }}"
        reason: >-
          The unversioned ROCm in {{ torchyard_plan.toolkit.replaces | join(', ') }} cannot stay beside ROCm
          {{ torchyard_plan.rocm }}. To replace it, add replace_toolkit to torchyard_allow; releases built on it
          then stop working and cannot be rolled back to.
      - applies: "{{ rocm_packages_make_default | torchyard.gpu.switch and __rocm_packages_default.is_another and not __rocm_packages_may_replace }}"
        reason: >-
          rocm_packages_make_default would make /opt/rocm stop pointing to {{ __rocm_packages_before.default }}.
          To allow that, add replace_toolkit to torchyard_allow.
      - applies: "{{ __rocm_packages_default.link_is_in_the_way and not __rocm_packages_may_replace }}"
        reason: >-
          ROCm {{ torchyard_plan.rocm }} needs /opt/rocm as a directory, but it is a link to an older ROCm.
          To drop the link and keep that ROCm, add replace_toolkit to torchyard_allow.
      - applies: >-
          {{ torchyard_plan.toolkit.source == 'vendor' and __rocm_packages_before.default is none and not __rocm_packages_may_replace
             and __rocm_packages_before.link | default('rocm-', true) is not match('/etc/alternatives/|(/opt/)?rocm-') }}
        reason: >-
          /opt/rocm is a link to {{ __rocm_packages_before.link }}, which is missing or not mounted, and this collection did not make it.
          Repair or delete the link; or, to have it replaced, add replace_toolkit to torchyard_allow.
      - applies: "{{ __rocm_packages_asked_usecases | length > 0 and not __rocm_packages_layout.has_installer }}"
        reason: amdgpu-install serves only AMD's packages of ROCm 4.5 to 7.2. Unset rocm_packages_usecases.
      - applies: "{{ __rocm_packages_asked_usecases | reject('match', '(?!dkms$|workstation$)[a-z0-9]+\\Z') | length > 0 }}"
        reason: >-
          rocm_packages_usecases takes a list of names such as [rocm, hip, mllib], without dkms and workstation.
          For the kernel driver, add driver to torchyard_allow.

- name: preflight | Refuse to replace a site's own search paths
  torchyard.gpu.own_files:
    paths: ["{{ __rocm_packages_library_file }}", "{{ __rocm_packages_profile_file }}"]
    state: replaceable
  when:
    - __rocm_packages_may_install and rocm_packages_state == 'present'
    - torchyard_plan.toolkit.source == 'vendor' and __rocm_packages_default.is_planned
  tags: rocm_packages_install

- name: preflight | Look up the users
  ansible.builtin.command:
    argv: [getent, passwd, --, "{{ item }}"]
  loop: "{{ ([torchyard_plan.site.user] + rocm_packages_users | torchyard.gpu.words) | unique | reject('eq', 'root') }}"
  when: torchyard_plan.site.system_packages and rocm_packages_state == 'present'
  register: __rocm_packages_accounts
  check_mode: false
  changed_when: false
  failed_when: __rocm_packages_accounts.rc not in [0, 2]
  tags: rocm_packages_access

- name: preflight | Refuse users who do not exist
  ansible.builtin.fail:
    msg: This host has no user {{ __rocm_packages_unknown | join(', ') }}. Create the account, or correct rocm_packages_users.
  when: __rocm_packages_unknown | length > 0
  tags: rocm_packages_access
  vars:
    __rocm_packages_unknown: >-
      {{ __rocm_packages_accounts.results | reject('skipped') | selectattr('rc') | map(attribute='item')
         | intersect(rocm_packages_users | torchyard.gpu.words) }}
