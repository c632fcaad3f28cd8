# `cpack` makes one .deb of all that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Populace project")
set(CPACK_PACKAGE_DESCRIPTION
    "Bakes animated crowds, dresses characters, scatters plants and sweeps roads.
It has the populace command, its editor, and libraries for C and C++.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# These are opened at run time, so no scan of the programs finds them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libgl1, libgl1-mesa-dri, libopengl0")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-roboto-unhinted)
# For a program that links populace::runtime.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libexpected-dev, libfmt-dev, libglm-dev, libhwy-dev")
include(CPack)
