package ledger;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

/** Has no module declaration of its own. */
class BookTest {
    @Test
    void copiesAnObjectOfAPackageThatIsNotOpen() {
        Book book = new Book();
        book.sums[0] += 4;
        assertEquals(7, book.add(new Book.Entry()));
    }
}
