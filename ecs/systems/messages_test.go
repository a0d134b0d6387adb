package systems

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/world"
)

// A message that is missing would work on one machine, and be lost in a cluster.
func TestEveryMessageIsDeclaredAndPlain(t *testing.T) {
	if err := (world.Rules{Messages: messages()}).CheckMessages(); err != nil {
		t.Error(err)
	}
	var declared []string
	for _, m := range messages() {
		declared = append(declared, strings.Replace(fmt.Sprintf("%T", m), "systems.", "", 1))
	}
	files, _ := filepath.Glob("*.go")
	for _, name := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			f, ok := decl.(*ast.FuncDecl)
			if !ok || f.Recv == nil || !slices.Contains([]string{"Deliver", "Seat", "Strike", "Arrived"}, f.Name.Name) {
				continue
			}
			if receiver := types.ExprString(f.Recv.List[0].Type); !slices.Contains(declared, receiver) {
				t.Errorf("%s has %s, so add it to messages.go", receiver, f.Name.Name)
			}
		}
	}
}
