#pragma once

#include "populace/model.h"

namespace populace::samples::nature {

Model grass();
Model tall_grass();
Model fern();
Model clover();

Model poppy();
Model daisy();
Model buttercup();
Model lupin();

Model bush();
Model rose_bush();
Model rock();

Model oak();
Model birch();
Model cherry();
Model spruce();

}  // namespace populace::samples::nature
