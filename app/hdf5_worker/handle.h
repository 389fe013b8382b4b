#pragma once

#include <hdf5.h>

namespace netloupe::hdf5 {

/// An identifier of the library, which is released when this goes.
class Handle {
public:
    explicit Handle(hid_t id) : id_(id) {}
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() {
        if (id_ >= 0) {
            H5Idec_ref(id_);
        }
    }

    bool isValid() const { return id_ >= 0; }
    hid_t operator*() const { return id_; }

private:
    hid_t id_;
};

}  // namespace netloupe::hdf5
