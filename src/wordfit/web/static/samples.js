// Something to try in each view. Each text has a slip that learners make, and words above its level.

export const TEXTS = [
  {
    name: "English",
    lang: "en",
    tag: "en",
    level: "B1",
    text: `Last spring we purchased a dilapidated cottage near the coast. The repairs took months and required an enormous amount of patience.

I did a mistake with the paint, and the roof leaked whenever there was heavy rain. Still, every morning we drank powerful coffee in the garden, and our neighbours were always happy to help.`,
  },
  {
    name: "简体中文",
    lang: "zh",
    tag: "zh-Hans",
    level: "HSK4",
    text: `上个月我抵达北京，开始学习中文。起初我十分担忧，因为这里的一切都很陌生。

昨天考试的时候，我做了一个错误，老师却耐心地协助我改正。我相信只要每天练习，就一定能增加我的汉语水平。`,
  },
  {
    name: "繁體中文",
    lang: "zh",
    tag: "zh-Hant",
    level: "HSK4",
    text: `週末我和朋友前往臺南，品嚐了許多當地的小吃。那天太陽很大，所以大家都穿了帽子。

我們原本打算搭乘火車回家，卻找不到車票。幸虧朋友十分冷靜，迅速解決了問題。`,
  },
  {
    name: "日本語",
    lang: "ja",
    tag: "ja",
    level: "N4",
    text: `先週、近くの店で新しい自転車を購入しました。価格は少し高かったのですが、毎日使用するので満足しています。

昨日は頭が痛かったので、薬を食べて早く就寝しました。今朝は体調が回復したので、友人と公園へ行きました。`,
  },
];

export const GAPS = [
  {
    name: "English",
    tag: "en",
    text: "The match was called off because of ___ rain.",
    words: "heavy, strong, big, hard",
  },
  { name: "简体中文", tag: "zh-Hans", text: "多读书可以___写作水平。", words: "提高，增加，增长，扩大" },
  { name: "繁體中文", tag: "zh-Hant", text: "照顧孩子是父母的___。", words: "責任、任務、職務、工作" },
  { name: "日本語", tag: "ja", text: "来月から電気___が上がるそうです。", words: "料金、値段、費用、価格" },
];

export const USAGES = [
  { name: "strong, powerful", lang: "en", tag: "en", verb: "compare" },
  { name: "提高，增加", lang: "zh", tag: "zh-Hans", verb: "compare" },
  { name: "価格、料金", lang: "ja", tag: "ja", verb: "compare" },
  { name: "a ~big problem", lang: "en", tag: "en", verb: "search" },
  { name: "犯|做錯誤", lang: "zh", tag: "zh-Hant", verb: "search" },
  { name: "責任を_", lang: "ja", tag: "ja", verb: "search" },
];
