netloupe_library(text SOURCES text/display_text.cpp USES fmt::fmt)

netloupe_library(model
    SOURCES
        model/attribute.cpp model/element_type.cpp model/file_source.cpp model/graph.cpp model/linking.cpp
        model/source.cpp model/tensor.cpp model/value_type.cpp
    USES netloupe_text Threads::Threads)

netloupe_library(tensor
    SOURCES
        tensor/elements.cpp tensor/small_floats.cpp tensor/sparse_data.cpp tensor/stored_data.cpp tensor/value_text.cpp
    USES netloupe_model)

netloupe_library(analysis SOURCES analysis/lookup.cpp analysis/summary.cpp USES netloupe_tensor)

netloupe_library(layout
    SOURCES
        layout/cutting.cpp layout/far_links.cpp layout/geometry.cpp layout/layout.cpp layout/packing.cpp
        layout/plain_rows.cpp layout/ranks.cpp layout/routing.cpp layout/rows.cpp layout/spatial_index.cpp
        layout/stitching.cpp)

netloupe_library(graphviz SOURCES layout/graphviz.cpp
    USES_PRIVATELY fmt::fmt-header-only PkgConfig::Graphviz ${GRAPHVIZ_DOT_PLUGIN})

netloupe_library(diagram
    SOURCES
        diagram/card_shape.cpp diagram/card_text.cpp diagram/diagram.cpp diagram/edge_labels.cpp diagram/picking.cpp
        diagram/scene.cpp
    USES netloupe_analysis netloupe_layout)
