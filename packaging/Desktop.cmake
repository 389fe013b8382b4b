# What `netloupe install-desktop` copies for a user, and the Debian package for all of them.
set(desktop_files ${PROJECT_BINARY_DIR}/share/netloupe/desktop)
configure_file(netloupe-mime.xml.in ${desktop_files}/netloupe.xml @ONLY)
configure_file(org.netloupe.Netloupe.desktop.in ${desktop_files}/org.netloupe.Netloupe.desktop @ONLY)
configure_file(${PROJECT_SOURCE_DIR}/resources/icons/netloupe.svg ${desktop_files}/netloupe.svg COPYONLY)
