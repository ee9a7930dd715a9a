---
# In a file of its own, because this task takes no condition.
- name: reconnect | Close the SSH connection, which keeps the old groups
  ansible.builtin.meta: reset_connection
