# shellcheck shell=sh
# NVIDIA's real nvcc, from the conda-forge channel, laid out as a toolkit that its owner installed by hand.
add_files
chmod +x /usr/local/bin/micromamba
toolkit=/usr/local/cuda-12.8
/usr/local/bin/micromamba create --yes --quiet --no-rc --ssl-verify /etc/ssl/machine.crt --root-prefix /tmp/mamba \
    --prefix $toolkit --channel conda-forge cuda-nvcc-impl=12.8 cuda-cuobjdump=12.8 cuda-cudart-dev=12.8
rm -rf /tmp/mamba /usr/local/bin/micromamba
echo '{"cuda": {"name": "CUDA SDK", "version": "12.8.2"}}' > $toolkit/version.json
mkdir -p $toolkit/include
printf '#define CUDNN_%s\n' 'MAJOR 9' 'MINOR 10' 'PATCHLEVEL 2' > $toolkit/include/cudnn_version.h
# Debian 13's glibc is newer than this CUDA, and declares these functions too.
sed -i -E 's/( (sin|cos)pif?\((double|float) x\));/\1 noexcept(true);/' $toolkit/targets/*/include/crt/math_functions.h
