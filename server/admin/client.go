package admin

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/farfield-engine/farfield/server/operator"
)

// maxAnswerBytes has room for a list of 100,000 players.
const maxAnswerBytes = 16 << 20

// Client gives commands to a running server.
type Client struct {
	base  url.URL
	token string
}

// NewClient returns a client of an admin address: HOST:PORT, or a URL.
func NewClient(address, token string) (*Client, error) {
	text := strings.TrimSpace(address)
	if strings.HasPrefix(text, ":") {
		text = "127.0.0.1" + text
	}
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, fmt.Errorf("%q is not an admin address: write it like 127.0.0.1:7778", address)
	}
	return &Client{url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/"}, token}, nil
}

// Link returns an address that opens the dashboard with the token. A browser does
// not send that part of it anywhere.
func (c *Client) Link() string { return c.base.String() + "#token=" + url.QueryEscape(c.token) }

// Run has the server carry out a command.
func (c *Client) Run(ctx context.Context, name string, words ...string) (answer operator.Answer, err error) {
	body, err := json.Marshal(words)
	if err != nil {
		return answer, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.base.JoinPath("api/commands", name).String(), bytes.NewReader(body))
	if err != nil {
		return answer, err
	}
	request.Header.Set("Authorization", "Bearer "+c.token)
	// An empty transport uses no proxy and follows no redirect. Neither must see the token.
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return answer, fmt.Errorf("cannot reach the admin address %s (%w): check that the server is running there", c.base.Host, err)
	}
	defer response.Body.Close()
	body, err = io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
	switch code := response.StatusCode; {
	case err != nil:
		return answer, err
	case code == http.StatusUnauthorized:
		return answer, fmt.Errorf("the server refused the token: use the one in its file %s, as that was when it started", TokenFile)
	case code == http.StatusUnprocessableEntity || code == http.StatusServiceUnavailable || code == http.StatusForbidden:
		return answer, errors.New(strings.TrimSpace(string(body)))
	case code != http.StatusOK || json.Unmarshal(body, &answer) != nil:
		return answer, fmt.Errorf("%s is not a Farfield admin address: it answered %q", c.base.Host, response.Status)
	}
	return answer, nil
}
