package admin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/farfield-engine/farfield/server"
)

// The operator commands. Each takes the name of a character.
const (
	// Code prints a one-time code.
	Code = "code"
	// Promote and Demote give and take an operator's rights.
	Promote = "promote"
	Demote  = "demote"
)

func commands(srv *server.Server) http.Handler {
	mux := http.NewServeMux()
	handle := func(command string, run func(ctx context.Context, name string) (string, error)) {
		mux.HandleFunc("POST /api/commands/"+command, func(w http.ResponseWriter, r *http.Request) {
			switch answer, err := run(r.Context(), r.URL.Query().Get("name")); {
			case errors.Is(err, server.ErrNoCharacter):
				http.Error(w, err.Error(), http.StatusNotFound)
			case err != nil:
				http.Error(w, err.Error(), http.StatusServiceUnavailable)
			default:
				w.Header().Set("Content-Type", "text/plain; charset=utf-8")
				fmt.Fprintln(w, answer)
			}
		})
	}
	handle(Code, srv.NewCode)
	handle(Promote, func(ctx context.Context, name string) (string, error) {
		return name + " is an operator", srv.SetOperator(ctx, name, true)
	})
	handle(Demote, func(ctx context.Context, name string) (string, error) {
		return name + " is an ordinary player", srv.SetOperator(ctx, name, false)
	})
	return mux
}

// accessFile, beside a save, lets whoever can read it command the running server.
const accessFile = "admin.json"

type access struct {
	Address string `json:"address"`
	Token   string `json:"token"`
}

// Publish writes the address and token to the save's folder, until Close.
func (a *Admin) Publish(data string) error {
	addr := *a.listener.Addr().(*net.TCPAddr)
	if addr.IP.IsUnspecified() {
		addr.IP = net.IPv4(127, 0, 0, 1)
	}
	encoded, err := json.Marshal(access{addr.String(), a.token})
	if err != nil {
		return err
	}
	path := filepath.Join(data, accessFile)
	a.unpublish = func() error { return os.Remove(path) }
	return os.WriteFile(path, encoded, 0o600)
}

// Run gives a command to the server that is running the save in data, and returns
// its answer.
func Run(ctx context.Context, data, command, name string) (string, error) {
	stopped := fmt.Errorf("no server is running the save in %s: start it, or name another folder with --data", data)
	encoded, err := os.ReadFile(filepath.Join(data, accessFile))
	if errors.Is(err, fs.ErrNotExist) {
		return "", stopped
	}
	var to access
	if err == nil {
		err = json.Unmarshal(encoded, &to)
	}
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", accessFile, err)
	}
	target := url.URL{Scheme: "http", Host: to.Address, Path: "/api/commands/" + command, RawQuery: url.Values{"name": {name}}.Encode()}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, target.String(), nil)
	if err != nil {
		return "", err
	}
	request.Header.Set("Authorization", "Bearer "+to.Token)
	// An empty transport uses no proxy, which must not see the token.
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: 10 * time.Second}
	response, err := client.Do(request)
	if err != nil {
		return "", stopped
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, 4<<10))
	answer := strings.TrimSpace(string(body))
	if err == nil && response.StatusCode != http.StatusOK {
		return "", errors.New(answer)
	}
	return answer, err
}
