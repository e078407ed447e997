"""What a state remembers between views."""

from dustup.core.state import State


class Shop(State):
    def make_tables(self):
        self.prices = self.table("prices", int)
        self.stock = self.table("stock", int)
        self.sums = 0

    def cost(self, count):
        def work_out():
            self.sums += 1
            return count * (self.prices.get("tea") or 0)

        return self.remember("cost", count, work_out)


def test_a_value_is_worked_out_again_only_when_what_it_rests_on_changes():
    shop = Shop("key")
    assert shop.cost(2) == 0
    shop.prices["tea"] = 3
    assert shop.cost(2) == 6
    shop.stock["tea"] = 9
    assert (shop.cost(2), shop.sums) == (6, 2)
    assert shop.cost(3) == 9
    shop.fill({"prices": {"tea": 5}})
    assert shop.cost(3) == 15


def test_a_remembered_value_still_traces_what_it_read():
    shop = Shop("key")
    for _ in range(2):
        shop.trace.reset()
        shop.stock.get("tea")
        assert shop.remember("outer", None, lambda: shop.cost(2)) == 0
        assert shop.trace.reads == {"stock/tea", "prices/tea"}
    shop.prices["tea"] = 1
    assert shop.remember("outer", None, lambda: shop.cost(2)) == 2


def test_another_row_of_the_same_table_changes_nothing():
    shop = Shop("key")
    shop.cost(2)
    shop.prices["coffee"] = 4
    assert (shop.cost(2), shop.sums) == (0, 1)
    assert shop.remember("all", None, lambda: sum(shop.prices.values())) == 4
    shop.prices["cocoa"] = 1
    assert shop.remember("all", None, lambda: sum(shop.prices.values())) == 5
