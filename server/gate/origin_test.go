package gate

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestOtherOriginsAreRefused(t *testing.T) {
	const site, own = "Sec-Fetch-Site", "localhost:7778"
	r := serve(t, Config{})
	admin := SameOrigin(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}), true)
	for _, c := range []struct {
		header  []string
		allowed bool
	}{
		{[]string{"Host", own}, true},
		{[]string{"Host", "[::1]:7778", site, "none"}, true},
		{[]string{"Host", own, "Origin", "http://" + own, site, "same-origin"}, true},
		{[]string{"Host", own, "Origin", "http://localhost:8080"}, false},
		{[]string{"Host", own, "Origin", "https://other.test"}, false},
		{[]string{"Host", own, "Origin", "null"}, false},
		{[]string{"Host", own, site, "cross-site"}, false},
		{[]string{"Host", own, site, "same-site"}, false},
		{[]string{"Host", "rebound.test:7778", "Origin", "http://rebound.test:7778", site, "same-origin"}, false},
		{[]string{"Host", "localhost.rebound.test"}, false},
	} {
		request, answer := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		setHeader(request, c.header)
		admin.ServeHTTP(answer, request)
		if (answer.Code == http.StatusOK) != c.allowed {
			t.Errorf("the middleware answered %q with %d", c.header, answer.Code)
		}
		if status := r.status("/play", c.header...); (status == http.StatusSwitchingProtocols) != c.allowed {
			t.Errorf("/play answered %q with %d", c.header, status)
		}
	}
	if status := r.status("/", site, "cross-site", "Sec-Fetch-Mode", "navigate"); status != http.StatusOK {
		t.Errorf("a join link on another site got %d", status)
	}
}
