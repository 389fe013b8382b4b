# Draws the icons as large pictures, which the program scales down, and lists them in `icon_pictures`.
netloupe_draw(${CMAKE_CURRENT_LIST_DIR}/netloupe.svg 256 netloupe.png)
set(icon_pictures ${CMAKE_CURRENT_BINARY_DIR}/netloupe.png)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/symbols.tsv)
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/symbols.tsv symbols)
list(POP_FRONT symbols)
foreach(symbol IN LISTS symbols)
    string(REGEX MATCH "^([^\t]+)\t(.+)$" cells "${symbol}")
    set(name ${CMAKE_MATCH_1})
    file(CONFIGURE OUTPUT ${name}.svg CONTENT [[<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">
        <path d="@CMAKE_MATCH_2@" fill="none" stroke="black" stroke-width="1.4" stroke-linecap="round" stroke-linejoin="round"/>
        </svg>]] @ONLY)
    netloupe_draw(${CMAKE_CURRENT_BINARY_DIR}/${name}.svg 80 ${name}.png)
    list(APPEND icon_pictures ${CMAKE_CURRENT_BINARY_DIR}/${name}.png)
endforeach()
