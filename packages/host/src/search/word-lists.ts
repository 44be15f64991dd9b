// General English. The lists are model-written, and derived from no data set.

/** Function words, which say nothing about a tool. */
export const STOP_WORDS = `a about above after again all also am an and any anything are as at be because been before being
  below between both but by can could d did do does doing don down during each else etc even ever every few for from further
  had has have having he hello her here hers hey hi him his how however i if in into is it its itself just kindly ll m may me
  might more most much must my myself no nor not of off on once only onto or other our ours out over own please re s same
  shall she should so some someone something such t than thank thanks that the their them then there these they this those
  through to too under until up upon us ve very via was we were what when where whether which while who whom whose why will
  with within without would you your yours`;

/** Words of a request or a description that rarely tell tools apart. A match on one counts for less. */
export const GENERIC_WORDS = `able access accurate allow assist assistance assistant available based best better certain
  comprehensive current currently detail detailed different easily easy enable ensure find get give given good great help
  include including info information interested know latest let like look looking make many need new obtain offer one option
  particular plugin possible provide really recent recommend recommendation regarding related relevant request retrieve see
  show specific specifically suggest suggestion sure take tell thing tool top try type use used user using various want way well`;

/** Each line has words with one meaning or one topic. A match through a line counts for less than a match of the word. */
// eslint-disable-next-line dev3d/vocabulary -- These are the words of users' queries.
export const RELATED_WORDS = `
  create add insert generate compose produce build draft
  delete remove erase drop discard purge clear trash destroy
  update edit modify change alter patch revise replace rename
  read view open display load fetch inspect
  search query lookup locate discover grep browse
  list enumerate
  run execute launch start invoke trigger
  stop cancel abort terminate kill halt
  move transfer relocate
  copy duplicate clone fork
  send post submit publish notify reply
  save store persist write upload
  convert conversion transform export
  summarize summarise summary tldr digest overview condense recap
  analyze analyse analysis analytics insight statistics stats metric
  compare comparison diff difference versus
  check verify validate test audit scan
  rewrite paraphrase rephrase polish proofread grammar spelling
  translate translation translator language english spanish french german chinese japanese korean italian portuguese
  file directory folder path filesystem disk
  document doc pdf docx word page text
  spreadsheet sheet excel csv table row column
  database db sql postgres mysql sqlite mongodb redis schema
  code programming source script function developer software python javascript typescript java
  git github gitlab repository repo commit branch merge pr
  issue ticket bug jira defect
  error exception crash log debug trace monitor alert incident
  deploy deployment cloud server container docker kubernetes cluster aws azure hosting infrastructure
  shell terminal command bash cli process
  web website site webpage url link internet online browser scrape crawl
  domain dns whois hostname
  security vulnerability breach hack password credential malware phishing
  email mail inbox gmail outlook
  message chat channel slack discord sms conversation
  calendar meeting appointment schedule event agenda
  task todo reminder remind checklist habit
  note memo notebook memory remember
  time clock timezone date hour
  person people contact member customer profile account
  image picture photo photograph screenshot illustration drawing logo
  chart graph plot diagram visualize visualization flowchart
  slide presentation deck powerpoint
  video youtube clip transcript subtitle
  movie film cinema tv television series episode streaming netflix
  music song playlist album artist spotify lyrics chord guitar
  audio speech voice sound podcast transcribe
  book novel author literature ebook
  art painting museum gallery artwork
  game gaming puzzle chess trivia
  joke meme funny humor gif
  sport football soccer basketball baseball tennis hockey league nba nfl
  news headline article journalism press
  social twitter tweet instagram facebook tiktok linkedin reddit
  marketing advertising ad campaign seo keyword brand
  weather forecast temperature rain snow wind humidity climate sunny
  map location direction route navigate address distance nearby coordinates
  travel trip vacation holiday itinerary tourist tour destination sightseeing
  flight airline airport plane
  hotel accommodation lodging resort hostel
  train bus subway metro transit taxi
  car vehicle automobile dealer fuel petrol gas parking
  restaurant dining dinner lunch cuisine cafe
  food recipe cook meal ingredient dish grocery
  diet nutrition calorie protein
  fitness workout exercise gym
  health medical doctor medicine drug symptom disease clinical patient
  shop shopping buy purchase product retail ecommerce cart amazon
  price cost cheap budget discount coupon deal sale
  gift birthday anniversary
  clothes clothing fashion outfit dress wear
  finance financial stock invest investment market trading portfolio dividend equity earnings
  crypto cryptocurrency bitcoin ethereum blockchain nft wallet
  currency exchange dollar euro usd eur forex money
  payment pay invoice bill charge refund subscription
  bank loan mortgage credit tax insurance
  house home apartment property rent rental estate
  job career hire hiring employment resume cv interview salary recruit vacancy
  company business corporate firm enterprise startup
  law legal lawyer court regulation legislation statute attorney contract
  government politics political election congress parliament vote
  research paper academic scholar scientific journal citation arxiv publication
  learn course education lesson tutorial teach tutor student class school university
  quiz flashcard exam
  math calculate calculator compute equation formula arithmetic sum
  space nasa planet astronomy satellite mars galaxy
  astrology horoscope zodiac tarot
  animal pet dog cat
  plant garden flower
  charity nonprofit donate donation volunteer
  survey poll form questionnaire feedback`;
