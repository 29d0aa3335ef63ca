package diff

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestDistinctIsExactAndThenClose(t *testing.T) {
	for total, tolerance := range map[int]float64{1000: 0, 3 * distinctKept: 0.01} {
		var d distinct
		for range 2 {
			hashes := rand.NewPCG(1, 2)
			for range total {
				d.add(hashes.Uint64())
			}
		}
		if math.Abs(float64(d.count())/float64(total)-1) > tolerance || len(d.kept) > distinctKept {
			t.Errorf("counted %d of %d, keeping %d", d.count(), total, len(d.kept))
		}
	}
}
