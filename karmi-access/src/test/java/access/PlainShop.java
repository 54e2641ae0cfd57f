package access;

import java.io.IOException;
import java.rmi.RemoteException;
import java.util.List;
import java.util.function.Supplier;

class PlainShop implements Shop {
    final IOException failure = new IOException("sold out");
    private int[] kept;

    @Override
    public void ping() {}

    @Override
    public String all(boolean z, byte b, short s, char c, int i, long j, float f, double d) {
        return z + " " + b + " " + s + " " + c + " " + i + " " + j + " " + f + " " + d;
    }

    @Override
    public double half(long value) {
        return value / 2.0;
    }

    @Override
    public Object echo(Object value) {
        return value;
    }

    @Override
    public boolean same(List<String> first, long between, String name, Object second) {
        first.add(name + between);
        return first == second;
    }

    @Override
    public int[] keep(int[] values) {
        kept = values;
        return values;
    }

    @Override
    public int[] kept() {
        return kept;
    }

    @Override
    public void fail() throws IOException {
        throw failure;
    }

    @Override
    public Object uncopyable() {
        return Thread.currentThread();
    }

    @Override
    public synchronized int countDown(Shop other, int left) throws RemoteException {
        return left == 0 ? 0 : 1 + other.countDown(this, left - 1);
    }

    @Override
    public Object perform(Supplier<Object> errand) {
        return errand.get();
    }
}
