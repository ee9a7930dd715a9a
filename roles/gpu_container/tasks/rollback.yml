---
- name: rollback | Say that containers have no releases
  ansible.builtin.fail:
    msg: >-
      A container has no releases. Set the earlier torchyard_image and run the build playbook;
      the containers that were set aside are listed by `docker ps --all`.
