import render
from engine.campaign.opening import only_the_dead


def test_a_campaign_has_a_card_for_each_theater(opened):
    campaign = only_the_dead()
    picture = render.campaign(campaign, "3GHS")
    assert picture.alt.startswith("Campaign 3GHS: Only the Dead. Iran: ")
    assert opened(picture).width == 1080
    assert opened(picture).height > 196 * len(campaign.fronts)
