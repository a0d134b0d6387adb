package transport_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/farfield-engine/farfield/protocol/transport"
)

const pin = "00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff"

func ExampleParseAddress() {
	address, _ := transport.ParseAddress(" Play.Example.org/#invite=secret ")
	fmt.Println(address, address.Server(), address.Invitation)
	// Output: https://play.example.org:7777/#invite=secret play.example.org:7777 secret
}

func typedAddresses() []struct{ typed, join, server string } {
	return []struct{ typed, join, server string }{
		{"localhost", "http://localhost:7777/", "localhost:7777"},
		{" LocalHost:80/ \n", "http://localhost/", "localhost:80"},
		{"127.0.0.1:7777", "http://127.0.0.1:7777/", "localhost:7777"},
		{"127.0.0.2", "http://127.0.0.2:7777/", "127.0.0.2:7777"},
		{":9000", "http://127.0.0.1:9000/", "localhost:9000"},
		{"0.0.0.0:9000", "http://127.0.0.1:9000/", "localhost:9000"},
		{"::1", "http://[::1]:7777/", "localhost:7777"},
		{"[::ffff:127.0.0.1]:1", "http://127.0.0.1:1/", "localhost:1"},
		{"[2001:DB8:0::1]", "https://[2001:db8::1]:7777/", "[2001:db8::1]:7777"},
		{"[2001:db8::1]:443", "https://[2001:db8::1]/", "[2001:db8::1]:443"},
		{"192.0.2.1", "https://192.0.2.1:7777/", "192.0.2.1:7777"},
		{"localhost.example.org.", "https://localhost.example.org:7777/", "localhost.example.org:7777"},
		{"HTTPS://Example.ORG", "https://example.org/", "example.org:443"},
		{`"<https://example.org:7777/?name=ash>"`, "https://example.org:7777/", "example.org:7777"},
		{"ws://localhost:7777/play/", "http://localhost:7777/", "localhost:7777"},
		{"wss://example.org/Game/play", "https://example.org/Game/", "example.org:443/Game"},
		{"https://example.org/play/", "https://example.org/play/", "example.org:443/play"},
		{"https://localhost:7777", "https://localhost:7777/", "localhost:7777"},
		{"localhost#cert=" + pin, "https://localhost:7777/#cert=" + pin, "localhost:7777"},
		{"example.org/#CERT=" + strings.ToUpper(pin) + "&Invite=ABC/", "https://example.org:7777/#invite=abc+cert=" + pin, "example.org:7777"},
		{"example.org#invite%3Dabc%2Bcert=" + pin[:9] + "\n " + pin[9:] + "+later=1", "https://example.org:7777/#invite=abc+cert=" + pin, "example.org:7777"},
	}
}

func TestParseAddress(t *testing.T) {
	for _, c := range typedAddresses() {
		a, err := transport.ParseAddress(c.typed)
		if err != nil || a.String() != c.join || a.Server() != c.server {
			t.Errorf("%q gave %q on %q, %v; want %q on %q", c.typed, a, a.Server(), err, c.join, c.server)
		}
	}
}

func TestParseAddressExplainsWithoutSecrets(t *testing.T) {
	for typed, remedy := range map[string]string{
		"":                                  "write it like",
		"ftp://example.org":                 "write it like",
		"two words":                         "write it like",
		"localhost@example.org":             "write it like",
		"example..org":                      "write it like",
		"[::1":                              "write it like",
		"example.org:70000":                 "1 to 65535",
		"example.org:0":                     "1 to 65535",
		"example.org/a b":                   "its path",
		"http://example.org/#invite=hush":   "https://",
		"ws://192.0.2.1:7777":               "https://",
		"http://localhost/#cert=" + pin:     "https://",
		"example.org#invite=hush+cert=0011": "copy the whole address",
		"example.org#invite=hush!":          "copy the whole address",
	} {
		_, err := transport.ParseAddress(typed)
		if err == nil || !strings.Contains(err.Error(), remedy) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%q gave %v, want the remedy %q", typed, err, remedy)
		}
	}
}

func FuzzParseAddress(f *testing.F) {
	for _, c := range typedAddresses() {
		f.Add(c.typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		a, err := transport.ParseAddress(typed)
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Errorf("the error is not one line: %q", err)
			}
			return
		}
		if again, err := transport.ParseAddress(a.String()); again != a {
			t.Errorf("%#v came back as %#v, %v", a, again, err)
		}
		if !a.TLS && !a.Loopback() {
			t.Errorf("%v is plain off loopback", a)
		}
		if strings.ContainsAny(a.String(), " \t\n&;|<>()$`\\\"'*?!{}") {
			t.Errorf("%q needs quoting", a)
		}
	})
}
