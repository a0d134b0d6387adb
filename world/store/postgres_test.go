package store

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/farfield-engine/farfield/internal/testpostgres"
	"github.com/farfield-engine/farfield/world/ref"
)

func TestBothDatabasesHaveEveryFormat(t *testing.T) {
	equal(t, "formats", new(postgres).schema().newest(), folder("").schema().newest())
}

func TestPostgreSQLRefusesWhatSQLiteDoes(t *testing.T) {
	fresh := postgresPlace(t)
	url := fresh(t)
	_, err := OpenReader(url)
	refused(t, err, "there is no save")
	s := openStore(t, url, Options{Seed: new(int64(1))})
	for _, o := range []Options{{}, {Shared: true}} {
		_, err = Open(url, o)
		refused(t, err, "another server")
	}
	must(t, s.Close())
	_, err = Open(url, Options{Seed: new(int64(2))})
	refused(t, err, "has seed 1, not 2")
	tamper(t, url, `UPDATE formats SET version_id = 99`)
	_, err = Open(url, Options{})
	refused(t, err, "format 99")

	url = fresh(t)
	tamper(t, url, `CREATE TABLE meta (notes TEXT)`)
	_, err = Open(url, Options{})
	refused(t, err, "not a Farfield save")
}

func TestErrorsNeverShowAPassword(t *testing.T) {
	url := postgresPlace(t)(t)
	local := strings.Replace(url, testpostgres.Password, "%s", 1)
	for password, want := range map[string]string{
		"wrong-hunter2": "password authentication failed", "hunter2%zz": "malformed", "12/hunter2": "malformed",
	} {
		_, err := Open(fmt.Sprintf(local, password), Options{})
		refused(t, err, want)
		equal(t, err.Error()+" has the password", strings.Contains(err.Error(), "hunter2"), false)
	}
	_, err := Open(strings.Replace(url, "sslmode=disable", "sslmode=verify-full&sslrootcert="+t.TempDir()+"/absent.pem", 1), Options{})
	refused(t, err, "absent.pem")
	equal(t, "the name has the password", strings.Contains(openStore(t, url, Options{}).home.String(), testpostgres.Password), false)
}

func TestNoPartOfAPasswordIsTakenForAName(t *testing.T) {
	for _, password := range []string{"4711#x", "4711?x", "4711/x", "4711/x?y", "4711?a=b&c", "4711#a=b"} {
		if name, _ := Name("postgres://ann:" + password + "@127.0.0.1/world"); strings.Contains(name, "4711") {
			t.Errorf("%s shows in %s", password, name)
		}
	}
	_, err := Name("postgres://127.0.0.1/world?user=ann@home&password=a@b")
	must(t, err)
}

func TestTheWritersLockEndsSoonAfterItsMachineVanishes(t *testing.T) {
	s := openStore(t, postgresPlace(t)(t), Options{})
	var ms int
	must(t, s.writer.conn.each(`SELECT reset_val::int FROM pg_settings WHERE name = 'tcp_user_timeout'`, func(row scanner) error { return row.Scan(&ms) }))
	equal(t, "PostgreSQL gives up an unacknowledged answer within 10 s", ms > 0 && ms <= 10_000, true)
}

func TestNodesThatStartTogetherMakeOneSave(t *testing.T) {
	url := postgresPlace(t)(t)
	stores, errs := make([]*Store, 3), make([]error, 3)
	var starting sync.WaitGroup
	for i := range stores {
		starting.Go(func() { stores[i], errs[i] = Open(url, Options{Shared: true}) })
	}
	starting.Wait()
	for i, s := range stores {
		must(t, errs[i])
		t.Cleanup(s.Abandon)
		equal(t, "seed", s.Meta().Seed, stores[0].Meta().Seed)
	}
	_, err := Open(url, Options{})
	refused(t, err, "another server")
}

func TestAnOlderPostgreSQLSaveIsMigratedWhenNobodyIsUsingIt(t *testing.T) {
	url := postgresPlace(t)(t)
	s := openStore(t, url, Options{Shared: true})
	save(t, s, lying(1, "apple", 0, 0))
	newer := withMigration(t, s.home, `UPDATE instances SET record = 'pear';`)
	_, err := open(s.home, Options{Shared: true}, newer)
	refused(t, err, "another server")
	must(t, s.Close())
	s, err = open(s.home, Options{}, newer)
	must(t, err)
	defer s.Abandon()
	equal(t, "pears", found(t, s.Reader, Query{Record: "pear"}), []ref.Num{1})
}

// settled waits out failures until the queue is empty, or fails with a lasting one.
func settled(t *testing.T, s *Store, lasting string) error {
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if err := s.Wait(t.Context(), s.Submitted()); err == nil || strings.Contains(err.Error(), lasting) || time.Now().After(deadline) {
			return err
		}
	}
}

func TestWritesResumeAfterPostgreSQLCrashes(t *testing.T) {
	s := openStore(t, postgresPlace(t)(t), Options{})
	save(t, s, lying(1, "apple", 0, 0))
	sharedPostgres.Stop()
	refused(t, s.Wait(t.Context(), s.Submit(Batch{Rows: []Row{lying(2, "apple", 0, 0)}})), "check ")
	must(t, sharedPostgres.Resume())
	must(t, settled(t, s, "another server"))
	equal(t, "saved", found(t, s.Reader, Query{}), []ref.Num{1, 2})
}

func TestAServerThatLostItsLockNeverWritesOverAnothers(t *testing.T) {
	url := postgresPlace(t)(t)
	stale := openStore(t, url, Options{})
	save(t, stale, lying(1, "apple", 0, 0))
	tamper(t, url, `SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE application_name = (SELECT tenant FROM tenancy)`)
	next := openStore(t, url, Options{})
	save(t, next, lying(1, "pear", 0, 0))
	must(t, next.Close())

	stale.Submit(Batch{Rows: []Row{lying(1, "apple", 1, 1)}})
	refused(t, settled(t, stale, "restart this one"), "restart this one")
	equal(t, "pears", found(t, stale.Reader, Query{Record: "pear"}), []ref.Num{1})
}

func TestCommitsAreSyncedWhateverTheURLSays(t *testing.T) {
	s := openStore(t, postgresPlace(t)(t)+"&synchronous_commit=off", Options{})
	var setting string
	must(t, s.writer.conn.each(`SHOW synchronous_commit`, func(row scanner) error { return row.Scan(&setting) }))
	equal(t, "synchronous_commit", setting, "on")
}

func TestTheRollIsReadThoughItsSessionHasEnded(t *testing.T) {
	url := postgresPlace(t)(t)
	roll, err := openStore(t, url, Options{Shared: true}).Roll()
	must(t, err)
	defer roll.Close()
	_, _, err = roll.Read()
	must(t, err)
	tamper(t, url, fmt.Sprintf(`SELECT pg_terminate_backend(%d, 10000)`, roll.conn.session.PgConn().PID()))
	_, _, err = roll.Read()
	must(t, err)
}
