package bench.serial;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/** Kryo with references on and classes registered. */
final class KryoContender implements Contender {
    private final Kryo kryo = new Kryo();
    private final Output output = new Output(4096, -1);
    private final Input input = new Input();

    KryoContender(ClassLoader loader, List<Class<?>> classes) {
        kryo.setClassLoader(loader);
        kryo.setReferences(true);
        kryo.register(ArrayList.class);
        kryo.register(HashMap.class);
        for (Class<?> type : classes) {
            kryo.register(type);
        }
    }

    @Override
    public long write(Object graph) {
        output.reset();
        kryo.writeClassAndObject(output, graph);
        return output.position();
    }

    @Override
    public Object read() {
        input.setBuffer(output.getBuffer(), 0, output.position());
        return kryo.readClassAndObject(input);
    }
}
