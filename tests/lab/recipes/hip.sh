# shellcheck shell=sh
# Debian's real hipcc and enumerator, where only a stand-in package will find them.
add_packages hipcc rocminfo curl

# Programs look for their other files beside their own directory.
mkdir -p /opt/standin/bin
ln -s /usr/include /usr/lib /usr/libexec /usr/share /opt/standin/
cp -a /usr/bin/python3 /usr/bin/python3.13 /opt/standin/bin/

park hipcc 'rocm*' 'libamdhip64*' 'libamd-comgr*' 'libhsa*' 'libhiprtc*' clang-17 clang-tools-17 lld-17 llvm-17
sed -i '1c #!/opt/standin/bin/python3' /opt/standin/bin/rocm_agent_enumerator
apt-get check -qq

# Builds point ROCM_PATH at a stand-in package, which holds no compiler.
for command in hipcc hipconfig; do
    cat > /opt/standin/bin/$command << END
#!/bin/sh
unset HIP_DEVICE_LIB_PATH HIP_LIB_PATH HIP_ROCCLR_HOME HSA_PATH
export DEVICE_LIB_PATH=/usr/lib/llvm-17/lib/clang/17/amdgcn/bitcode
export ROCM_PATH=/usr HIP_PATH=/usr HIP_CLANG_PATH="\${HIP_CLANG_PATH:-/opt/standin/bin}" PATH="\$PATH:/opt/standin/bin"
exec perl /opt/standin/bin/$command.pl "\$@"
END
done
