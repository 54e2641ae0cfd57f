import jp.lang.Async;

interface Named {
    default String name() { return ""; }
}

remote class AsynchronousCalls extends Thread implements Named {
    int count;

    int add(int amount) { return count += amount; }
    int total() { return count; }
    int take(AsynchronousCalls other) { return 0; }
    static int zero(AsynchronousCalls any) { return 0; }

    void all(AsynchronousCalls r, Named named) {
        Async.call(r, w -> w.add(r.total()));
        Async.call(r, w -> { return (w.add(1)); });
        Async.run(r, w -> { w.take(r); });
        Async.call(r, AsynchronousCalls::total);
        Async.call(r, w -> w.add(1) + 1); // error: one call
        Async.call(r, w -> w.count); // error: one call
        Async.call(r, w -> r.total()); // error: one call
        Async.run(r, w -> { w.add(1); w.add(2); }); // error: one call
        Async.call(r, r::take); // error: one call
        Async.call(r, w -> w.add(w.count)); // error: only names
        Async.call(r, w -> w.take(w)); // error: only names
        Async.call(r, AsynchronousCalls::zero); // error: AsynchronousCalls.zero
        Async.call(r, w -> w.name()); // error: Named.name
        Async.call(named, Named::name); // error: Named.name
        Async.run(r, w -> w.join()); // error: RemoteThread.join
        Async.Call<AsynchronousCalls, Long> kept = w -> (long) w.total(); // error: one call
    }
}
