---
- name: driver | Install the running kernel's headers
  torchyard.gpu.os_packages:
    name: "{{ __cuda_toolkit_chosen.kernel_headers }}"
    purpose: driver

- name: driver | Hold the host to the driver's branch
  ansible.builtin.include_tasks:
    file: branch.yml
    apply: {tags: cuda_toolkit_driver}
  vars:
    __cuda_toolkit_from: "{{ __cuda_toolkit_driver.former_choice }}"
    __cuda_toolkit_to: "{{ __cuda_toolkit_driver.choice }}"
  when: torchyard_plan.driver and __cuda_toolkit_driver.unchecked is none

- name: driver | Install the driver in place of any other
  torchyard.gpu.os_packages:
    name: "{{ __cuda_toolkit_driver.packages }}"
    may_replace: "{{ __cuda_toolkit_driver.replaceable }}"
    purpose: driver
  register: __cuda_toolkit_driver_installed

- name: driver | Say what a dry run could not choose
  ansible.builtin.debug:
    msg: A real run chooses and installs the driver's packages, once it has read NVIDIA's repository.
  changed_when: true
  when: __cuda_toolkit_driver.unchecked is not none

- name: driver | Check the driver, and get it loaded
  when: not ansible_check_mode
  block:
    - name: driver | Look at what is installed now
      torchyard.gpu.nvidia_driver_info:
      register: __cuda_toolkit_now

    # A failed DKMS build only prints a warning.
    - name: driver | Read why a module did not build
      torchyard.gpu.dkms_failure_info:
        name: nvidia
        kernel: "{{ __torchyard_host.kernel }}"
      register: __cuda_toolkit_dkms_failure
      when: __cuda_toolkit_now.built is none and not __cuda_toolkit_now.settled

    - name: driver | Report a module that did not build
      ansible.builtin.fail:
        msg: >-
          {{ __cuda_toolkit_dkms_failure.explanation }}
          NVIDIA's module {{ __cuda_toolkit_driver.version }} did not build for kernel {{ __torchyard_host.kernel }}.
          The kernel may be too new for this branch. Fix that before a reboot.
      when: __cuda_toolkit_now.built is none and not __cuda_toolkit_now.settled

    - name: driver | Report a driver whose parts do not agree
      ansible.builtin.fail:
        msg: >-
          Driver {{ __cuda_toolkit_driver.version }} was installed, but its parts do not agree. DKMS has module
          {{ __cuda_toolkit_now.built }}, and the host should have {{ __cuda_toolkit_now.packages | join(', ') }}.
          Remove the other version's packages and module before a reboot, and run again.
      when: not __cuda_toolkit_now.settled

    - name: driver | Set up Fabric Manager
      ansible.builtin.include_tasks:
        file: fabric_manager.yml
        apply: {tags: cuda_toolkit_driver}
      when: __cuda_toolkit_now.nvswitch is not none

    - name: driver | Reboot into a driver that is new
      ansible.builtin.include_tasks:
        file: reboot.yml
        apply: {tags: cuda_toolkit_driver}
      when: torchyard_plan.driver and not __cuda_toolkit_now.works

    - name: driver | Start Fabric Manager beside its driver
      when: __cuda_toolkit_now.nvswitch is not none and __cuda_toolkit_now.works
      block:
        - name: driver | Load the module that reaches a B200 board's switches
          ansible.builtin.command:
            argv: [modprobe, ib_umad]
            creates: /sys/module/ib_umad/initstate
          when: __cuda_toolkit_now.nvswitch == 'nvlink5'

        - name: driver | Start the service
          ansible.builtin.systemd_service:
            name: nvidia-fabricmanager
            state: started
      rescue:
        - name: driver | Say why it matters
          ansible.builtin.fail:
            msg: >-
              Fabric Manager did not start, and without it CUDA fails with error 802:
              {{ ansible_failed_result.stderr | default('') or ansible_failed_result.msg }}
              Read /var/log/fabricmanager.log and `journalctl -u nvidia-fabricmanager`.
