package assets_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/farfield-engine/farfield/assets"
)

func recordOf(text string) (*assets.Record, error) {
	files := fstest.MapFS{"records/x.toml": {Data: []byte(text)}}
	return assets.NewRecords(files, func() time.Duration { return 0 }).Get("x")
}

func TestNeighbouringSeedsDrawEveryCostumeAndEachAlwaysTheSame(t *testing.T) {
	r, err := recordOf("outfit = ['shirt', 'cap|hat|']\n[variety]\nskin = [1, 2]\ntints.shirt = ['#000001', '#000002']")
	if err != nil {
		t.Fatal(err)
	}
	drawn := map[string]bool{}
	for seed := range uint64(100) {
		c := r.Costume(1<<62 + seed)
		if drawn[fmt.Sprint(c)] = true; !reflect.DeepEqual(c, r.Costume(1<<62+seed)) {
			t.Fatalf("seed %d changes its mind", seed)
		}
	}
	if len(drawn) != 3*2*2 {
		t.Errorf("there are %d costumes: %v", len(drawn), drawn)
	}
}

func TestRecordsThatContradictThemselvesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"follows = true\npoint = 'head'":                   "remove point",
		"portable = true\npoint = 'heel'":                  "remove point",
		"follows = true\nspeed = 2":                        "remove follows",
		"variety.tints.shirts = ['#000000']":               "not a type of wearable",
		"verb = '" + strings.Repeat("x", 33) + "'":         "shorten it",
		"description = '" + strings.Repeat("x", 241) + "'": "shorten it",
	} {
		if _, err := recordOf(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}
