#pragma once

#include <string>
#include <vector>

#include "formats/pickle/pickled_array.h"

namespace netloupe::pickle {

/// An object within another. With neither key nor label, it adds nothing to the name.
struct Part {
    const Object* object = nullptr;
    const Object* key = nullptr;
    std::string label;
};

/// Whether it can hold no other object.
bool isLeaf(const Object* object);

/// In the order of the file.
std::vector<Part> partsOf(const Object& object);

/// The attributes in the state of an object: a dictionary, or a pair of them if its class has slots.
std::vector<Part> attributesIn(const Object& state);

/// Of an array of objects, labelled by their indices, such as "2.0".
std::vector<Part> elementsOf(const PickledArray& array);

}  // namespace netloupe::pickle
