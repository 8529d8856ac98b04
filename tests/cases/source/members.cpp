// Expressions whose words are in members.txt. After a change, run tests/cases/source/compile.sh.
#include "span.h"
namespace image { float gamma(float); }
struct Bytes {
  unsigned char *data;
  unsigned long count;
  void brighten(unsigned char by);
};

void Bytes::brighten(unsigned char by) {
  for (unsigned long k = 0; k < count; ++k) data[k] += by;
}

void correct(Span<float> &pixels) {
  for (unsigned long k = 0; k < pixels.length; ++k) pixels[k] = image::gamma(pixels[k]);
}
