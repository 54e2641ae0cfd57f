package jp.spi.control;

import java.util.ArrayList;
import java.util.List;

/**
 * Where a process listens.
 *
 * @param subnets its own addresses, best first
 * @param firstPort with {@code lastPort}, the ports that it may take; both are 0 for any
 */
public record ListenAddresses(List<Subnet> subnets, int firstPort, int lastPort) {
    public static final ListenAddresses LOOPBACK = new ListenAddresses(List.of(Subnet.LOOPBACK), 0, 0);

    static ListenAddresses of(List<String> texts) {
        List<Subnet> subnets = new ArrayList<>();
        for (String text : texts.subList(2, texts.size())) {
            subnets.add(Subnet.parse(text));
        }
        return new ListenAddresses(subnets, Integer.parseInt(texts.get(0)), Integer.parseInt(texts.get(1)));
    }

    List<String> texts() {
        List<String> texts = new ArrayList<>(List.of(Integer.toString(firstPort), Integer.toString(lastPort)));
        for (Subnet subnet : subnets) {
            texts.add(subnet.text());
        }
        return texts;
    }
}
