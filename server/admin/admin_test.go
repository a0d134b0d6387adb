package admin_test

import (
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/assets"
	"github.com/farfield-engine/farfield/internal/testworld"
	"github.com/farfield-engine/farfield/server"
	"github.com/farfield-engine/farfield/server/admin"
	"github.com/farfield-engine/farfield/server/operator"
)

// markup would break the page, or its policy, if it were taken for HTML.
const markup = `<img src=x onerror=alert(1)>`

type site struct {
	*admin.Admin
	server     *server.Server
	url, token string
}

func must[T any](t *testing.T) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func startServer(t *testing.T) *server.Server {
	terrain := testworld.Terrain{Inside: []assets.Spawn{{Record: "statue", Name: markup, Pos: testworld.At(9.5, 9.5).Pos}}}
	s := must[*server.Server](t)(server.Start(server.Config{Content: terrain.Content(), Data: t.TempDir()}))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func listen(t *testing.T, s *server.Server, addr string) site {
	a := must[*admin.Admin](t)(admin.Listen(addr, operator.Attend(s), nil))
	t.Cleanup(func() { _ = a.Close() })
	token := must[string](t)(admin.ReadToken(filepath.Join(s.Data(), admin.TokenFile)))
	return site{a, s, "http://127.0.0.1:" + strconv.Itoa(a.Addr().(*net.TCPAddr).Port) + "/", token}
}

func (s site) status(t *testing.T, request string, header ...string) int {
	t.Helper()
	words := strings.SplitN(request+" ", " ", 3)
	r := must[*http.Request](t)(http.NewRequestWithContext(t.Context(), words[0], s.url+words[1][1:], strings.NewReader(words[2])))
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	r.Host = r.Header.Get("Host")
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(r)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); strings.Contains(string(body), s.token) {
		t.Errorf("%s gave the token away", request)
	}
	return response.StatusCode
}

var views = []string{
	"GET /", "GET /api/status", "GET /api/vitals", "GET /api/map", "GET /api/cell?at=0,0", "GET /api/search?for=gem",
	"GET /api/commands", "GET /metrics", "GET /debug/pprof/",
}

func TestWhoMayDoWhat(t *testing.T) {
	s := startServer(t)
	local, public := listen(t, s, "127.0.0.1:0"), listen(t, startServer(t), "0.0.0.0:0")
	expect := func(s site, want int, request string, header ...string) {
		t.Helper()
		if got := s.status(t, request, header...); got != want {
			t.Errorf("%s with %v gave %d, not %d", request, header[:min(len(header), 1)], got, want)
		}
	}
	for _, view := range views {
		expect(local, http.StatusOK, view)
		expect(local, http.StatusUnauthorized, view, "X-Forwarded-For", "192.0.2.1")
		expect(local, http.StatusForbidden, view, "Host", "rebound.example")
		expect(local, http.StatusForbidden, view, "Sec-Fetch-Site", "cross-site")
		expect(public, http.StatusUnauthorized, view)
		expect(public, http.StatusUnauthorized, view, "Authorization", "Bearer "+local.token)
		expect(public, http.StatusOK, view, "Authorization", "Bearer "+public.token, "Host", "server.example")
	}
	for _, s := range []site{local, public} {
		expect(s, http.StatusOK, "GET /healthz")
		for _, c := range operator.Commands() {
			expect(s, http.StatusUnauthorized, "POST /api/commands/"+c.Name)
			expect(s, http.StatusUnauthorized, "POST /api/commands/"+c.Name, "Authorization", "Bearer ")
		}
		bearer := []string{"Authorization", "Bearer " + s.token}
		expect(s, http.StatusOK, `POST /api/commands/budget ["32MiB"]`, bearer...)
		expect(s, http.StatusNotFound, "GET /api/commands/budget", bearer...)
		expect(s, http.StatusForbidden, "POST /api/commands/list", append([]string{"Origin", "http://elsewhere.example"}, bearer...)...)
		expect(s, http.StatusUnprocessableEntity, `POST /api/commands/list {}`, bearer...)
		expect(s, http.StatusUnprocessableEntity, `POST /api/commands/announce ["`+strings.Repeat(" ", operator.MaxLine)+`hello"]`, bearer...)
	}
}

func TestTheTokenLastsAndTheAddressIsTrustedOnlyWhileItIsServed(t *testing.T) {
	s := startServer(t)
	first := listen(t, s, "127.0.0.1:0")
	client := must[*admin.Client](t)(admin.Discover(s.Data()))
	if answer, err := client.Run(t.Context(), "ban", "Ann", "no", "reason"); err != nil || !strings.HasPrefix(answer.Text, "Banned Ann") {
		t.Errorf("got %v, %v", answer, err)
	}
	if err := first.Close(); err != nil {
		t.Fatal(err)
	}
	// As a crash would leave it.
	if err := os.WriteFile(filepath.Join(s.Data(), "admin-address"), []byte(first.url), 0o600); err != nil {
		t.Fatal(err)
	}
	if client, err := admin.Discover(s.Data()); client != nil || err != nil {
		t.Errorf("found %v, %v", client, err)
	}
	if listen(t, s, "127.0.0.1:0").token != first.token {
		t.Error("the token changed")
	}
}

func TestAnOperatorsOwnToken(t *testing.T) {
	path := filepath.Join(t.TempDir(), "token")
	for content, want := range map[string]string{"\ufeffcorrect-horse-battery\r\n": "correct-horse-battery", "": "", "tiny": "", "two words that are long": ""} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := admin.ReadToken(path); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q, %v", content, got, err)
		}
	}
}
